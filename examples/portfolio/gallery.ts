// The building, as plain three meshes. None has a hitbox of its own: <Level> imports them,
// as it does for a model from Blender, and `userData` stands in for Blender's custom properties.

import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
  Shape,
  type Texture,
  Vector2,
} from "three";
import { COLORS, quilt, ripples, screen, sunset, tiles } from "./art.ts";

/** Height of the terrace, in metres. */
export const TERRACE = 2.4;

/** Height of the sea round the gallery, in metres. Whoever falls in begins again. */
export const SEA = -1.2;

/** The things that the camera may pass behind. */
export const THIN = ["pillars", "trees", "terminal"];

/** The `userData` of something that can be read. */
export interface Exhibit {
  title: string;
  text: string;
}

type Span = [from: number, to: number];

const WALL = 3.6;

function mesh(geometry: BufferGeometry, color: string, x = 0, y = 0, z = 0): Mesh {
  const made = new Mesh(geometry, new MeshLambertMaterial({ color }));
  made.position.set(x, y, z);
  made.castShadow = made.receiveShadow = true;
  return made;
}

function block(color: string, [x0, x1]: Span, [y0, y1]: Span, [z0, z1]: Span): Mesh {
  const geometry = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0);
  return mesh(geometry, color, (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
}

function drum(color: string, radius: number, [y0, y1]: Span): Mesh {
  return mesh(new CylinderGeometry(radius, radius, y1 - y0, 32), color, 0, (y0 + y1) / 2);
}

/** Only to be seen. */
function decor(object: Object3D): Object3D {
  object.userData.collider = "none";
  return object;
}

/** A named object, whose parts become one group of obstacles. */
function thing(name: string, [x, y, z, turn = 0]: number[], ...parts: Object3D[]): Group {
  const group = Object.assign(new Group(), { name });
  for (const part of parts) group.add(part);
  group.position.set(x, y, z);
  group.rotation.y = turn;
  return group;
}

function exhibit(object: Object3D, title: string, text: string): Object3D {
  Object.assign(object.userData, { interactionDistance: 1.5, title, text });
  return object;
}

/** An upright picture that faces +z and shows its own colours whatever the light. */
function picture(map: Texture, width: number, height: number, y: number, z: number): Object3D {
  const made = new Mesh(new PlaneGeometry(width, height), new MeshBasicMaterial({ map }));
  made.position.set(0, y, z);
  return decor(made);
}

function floor(light: string, dark: string, [x0, x1]: Span, [z0, z1]: Span): Object3D {
  const geometry = new PlaneGeometry(x1 - x0, z1 - z0).rotateX(-Math.PI / 2);
  const made = mesh(geometry, "white", (x0 + x1) / 2, 0.004, (z0 + z1) / 2);
  Object.assign(made.material, { map: tiles(light, dark, x1 - x0, z1 - z0) });
  made.castShadow = false;
  return thing(
    "floor",
    [0, 0, 0],
    decor(made),
    block(COLORS.wood, [x0, x1], [SEA - 1, 0], [z0, z1]),
  );
}

/** Height of the garden: level at its rim, and rolling inside. */
function gardenHeight(x: number, z: number): number {
  const hill = (cx: number, cz: number, width: number): number =>
    Math.exp(-((x - cx) ** 2 + (z - cz) ** 2) / width ** 2);
  const inland = MathUtils.smoothstep(Math.min(x - 11.4, 24.8 - x, z + 0.8, 9.2 - z), 0, 3);
  const ripples = 0.08 * Math.sin(1.3 * x) * Math.sin(1.1 * z);
  return inland * (1.25 * hill(20, 4.2, 3.4) + 0.5 * hill(15, 6, 2) + ripples);
}

/** Real terrain: one sheet of triangles, walked as it is drawn. */
function garden(): Object3D {
  const [x0, x1, z0, z1] = [9.4, 25, -2, 9.4], { leaf, wood } = COLORS;
  const geometry = new PlaneGeometry(x1 - x0, z1 - z0, 32, 24).rotateX(-Math.PI / 2)
    .translate((x0 + x1) / 2, 0, (z0 + z1) / 2);
  const { position } = geometry.attributes, colors = new Float32Array(3 * position.count);
  for (let i = 0; i < position.count; i++) {
    const height = gardenHeight(position.getX(i), position.getZ(i));
    position.setY(i, height);
    new Color(leaf).lerp(new Color("#c9d67a"), 0.15 + height / 1.6).toArray(colors, 3 * i);
  }
  geometry.setAttribute("color", new BufferAttribute(colors, 3)).computeVertexNormals();
  const lawn = mesh(geometry, "white");
  Object.assign(lawn.material, { vertexColors: true, flatShading: true });
  return thing("garden", [0, 0, 0], lawn, decor(block(wood, [x0, x1], [SEA - 1, -0.1], [z0, z1])));
}

/** Rails and rungs to see, and an unseen trigger to climb. */
function ladder(): Object3D {
  const rails = [-0.4, 0.34].map((x) => block(COLORS.ink, [x, x + 0.06], [0, TERRACE], [0, 0.08]));
  const rungs = [0.3, 0.7, 1.1, 1.5, 1.9, 2.25].map((y) =>
    block(COLORS.gold, [-0.4, 0.4], [y, y + 0.06], [0, 0.07])
  );
  const reach = block("white", [-0.4, 0.4], [0, TERRACE], [0, 0.2]);
  Object.assign(reach, { visible: false, userData: { collider: "trigger", climbable: true } });
  return thing("ladder", [0, 0, -5], reach, ...[...rails, ...rungs].map(decor));
}

/** A wall with a coping along its top. */
function wall(color: string, xs: Span, [y0, y1]: Span, zs: Span): Object3D {
  const wider = ([from, to]: Span): Span => [from - 0.06, to + 0.06];
  const coping = block(COLORS.chalk, wider(xs), [y1 - 0.1, y1 + 0.02], wider(zs));
  return thing("wall", [0, 0, 0], block(color, xs, [y0, y1], zs), decor(coping));
}

function painting(name: string, place: number[], map: Texture, text: string): Object3D {
  const frame = block(COLORS.chalk, [-1.05, 1.05], [0.55, 2.65], [0, 0.14]);
  return exhibit(thing(name, place, frame, picture(map, 1.85, 1.85, 1.6, 0.15)), name, text);
}

function pillar(x: number, z: number): Object3D {
  const trim = [drum(COLORS.clay, 0.56, [0, 0.3]), drum(COLORS.clay, 0.56, [2.7, 2.85])];
  const lamp = mesh(new IcosahedronGeometry(0.3, 2), COLORS.gold, 0, 3.15);
  lamp.material = new MeshBasicMaterial({ color: "#ffe2a3" });
  return thing(
    "",
    [x, 0, z],
    drum(COLORS.chalk, 0.5, [0, 2.8]),
    ...[...trim, lamp].map(decor),
  );
}

function tree(x: number, y: number, z: number, size: number): Object3D {
  const crown = [[0, 2.2, 0, 0.85], [0.5, 1.75, 0.2, 0.55], [-0.45, 1.8, -0.2, 0.6]].map((
    [x, y, z, radius],
  ) => mesh(new IcosahedronGeometry(radius), COLORS.leaf, x, y, z));
  const foliage = [drum(COLORS.wood, 0.09, [0.6, 1.8]), ...crown].map(decor);
  const made = thing("", [x, y, z, x + z], drum(COLORS.clay, 0.5, [0, 0.7]), ...foliage);
  made.scale.setScalar(size);
  return made;
}

function stairs(): Object3D {
  const count = 13, tread = 0.42;
  const steps = Array.from(
    { length: count },
    (_, i) =>
      block(i % 2 ? COLORS.sand : COLORS.chalk, [-1.25, 1.25], [0, TERRACE * (1 - i / count)], [
        i * tread,
        (i + 1) * tread,
      ]),
  );
  return thing("stairs", [-7.75, 0, -5], ...steps);
}

/** A slope that starts `base` high, and rises by the terrace's height toward −z. */
function slope(color: string, [x0, x1]: Span, base: number, run: number): Mesh {
  const side = new Shape([new Vector2(0, 0), new Vector2(0, TERRACE), new Vector2(-run, 0)]);
  const wedge = new ExtrudeGeometry(side, { depth: x1 - x0, bevelEnabled: false });
  return mesh(wedge.rotateY(Math.PI / 2), color, x0, base);
}

function parapet(xs: Span, run: number): Object3D {
  const plinth = block(COLORS.clay, xs, [0, 0.5], [0, run]);
  return thing("parapet", [0, 0, -5], plinth, slope(COLORS.clay, xs, 0.5, run));
}

function terminal(): Object3D {
  const parts = [
    block(COLORS.blue, [-1, 1], [0, 0.9], [-0.5, 0.5]),
    block(COLORS.ink, [-0.8, 0.8], [0.9, 2], [-0.35, -0.15]),
    decor(block(COLORS.chalk, [-0.55, 0.55], [0.9, 0.95], [0.05, 0.38])),
    picture(screen(), 1.44, 0.9, 1.48, -0.14),
  ];
  return exhibit(
    thing("terminal", [-6.4, 0, 3.2, Math.PI / 4], ...parts),
    "Terminal",
    "No wall here has a hand-written hitbox. Drop a glTF file on the page, or open one, to walk in your own scene.",
  );
}

/** An island: a hall with a terrace, a blue room to the west, and a garden and an islet to the east. */
export function buildGallery(): Group {
  const { chalk, sand, clay, teal, blue, rose, wood } = COLORS;
  const sideWalls = [-9.4, 9].flatMap((x) => [
    wall(sand, [x, x + 0.4], [0, TERRACE + 1], [-9, 4.6]),
    wall(sand, [x, x + 0.4], [2.6, TERRACE + 1], [4.6, 7]),
    wall(sand, [x, x + 0.4], [0, TERRACE + 1], [7, 9]),
  ]);
  return new Group().add(
    thing("start", [0, 0, 4.4]),
    floor("#f3e3c6", "#e6cfa9", [-9.4, 9.4], [-9.4, 9.4]),
    floor("#c99a68", "#bf8f5e", [-17.4, -9.4], [-0.4, 9.4]),
    garden(),
    floor(chalk, sand, [12, 19], [-9, -3.2]),
    ...sideWalls,
    wall(teal, [-9.4, 9.4], [0, TERRACE + WALL], [-9.4, -9]),
    wall(blue, [-17.4, -9.4], [0, WALL], [-0.4, 0]),
    wall(blue, [-17.4, -17], [0, WALL], [0, 9]),
    wall(clay, [-17.4, 9], [0, 0.9], [9, 9.4]),
    thing(
      "terrace",
      [0, 0, 0],
      block(clay, [-9, 9], [0, TERRACE - 0.2], [-9, -5]),
      block(chalk, [-9, 9], [TERRACE - 0.2, TERRACE], [-9, -5]),
    ),
    stairs(),
    ladder(),
    thing("ramp", [0, 0, -5], slope(rose, [6.5, 9], 0, 6)),
    parapet([-6.5, -6.3], 5.46),
    parapet([6.3, 6.5], 6),
    terminal(),
    thing("pillars", [0, 0, 0], ...[-3.6, 3.6].flatMap((x) => [pillar(x, 0.5), pillar(x, 5.5)])),
    exhibit(
      thing("knot", [0, 0, 0.5], drum(blue, 1, [0, 0.9]), decor(drum(rose, 2, [0, 0.02]))),
      "Knot",
      "Click or tap anywhere, on the terrace too, and the robot takes the shortest way that it fits through.",
    ),
    painting(
      "Dusk",
      [-4.6, TERRACE, -9],
      sunset(),
      "Stairs, a ladder, a lift and a ramp all lead up here, and the visitors take all four.",
    ),
    painting(
      "Ripples",
      [0, TERRACE, -9],
      ripples(),
      "Each profile has its own size, speed, jump and strength. Try them on the crate.",
    ),
    painting(
      "Quilt",
      [4.6, TERRACE, -9],
      quilt(),
      "The debug view shows every hitbox, and the path of everyone who is walking.",
    ),
    painting(
      "Evening",
      [-15, 0, 0],
      sunset(),
      "Nothing can be used through a wall, however near it is.",
    ),
    painting(
      "Patchwork",
      [-11.6, 0, 0],
      quilt(),
      "Every picture here is painted in code as the page loads.",
    ),
    thing("bench", [-13.2, 0, 4.5], block(sand, [-1.3, 1.3], [0, 0.5], [-0.4, 0.4])),
    thing("bench", [-2.6, 0, -4.5], block(wood, [-1.5, 1.5], [0, 0.5], [-0.4, 0.4])),
    exhibit(
      thing(
        "Pond",
        [15.5, 0, -6.8],
        drum(chalk, 1.2, [0, 0.45]),
        decor(drum("#58c4d6", 1, [0.4, 0.46])),
      ),
      "Pond",
      "Nobody marked the jump to this islet. Each character works it out from its own physics.",
    ),
    exhibit(
      thing(
        "Obelisk",
        [20, gardenHeight(20, 4.2) - 0.2, 4.2],
        mesh(new CylinderGeometry(0.12, 0.45, 2.6, 4), clay, 0, 1.3),
      ),
      "Obelisk",
      "This garden is a sheet of 1,536 triangles, and feet stand on exactly those.",
    ),
    thing(
      "trees",
      [0, 0, 0],
      tree(-5.4, 0, -4.2, 0.95),
      tree(-8, TERRACE, -8.1, 1),
      tree(8, TERRACE, -8.1, 1),
      tree(10.6, 0, -0.8, 1.3),
      tree(23.9, 0, -1, 1.5),
      tree(10.6, 0, 8.4, 1.1),
    ),
  );
}
