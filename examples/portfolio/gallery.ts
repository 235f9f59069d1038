// The building, as plain three meshes. None has a hitbox of its own: obstaclesFromScene finds them,
// as it does for a model from Blender, and `userData` stands in for Blender's custom properties.

import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  IcosahedronGeometry,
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
  const group = Object.assign(new Group().add(...parts), { name });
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
  const made = mesh(geometry, "white", (x0 + x1) / 2, 0, (z0 + z1) / 2);
  Object.assign(made.material, { map: tiles(light, dark, x1 - x0, z1 - z0) });
  made.castShadow = false;
  return decor(made);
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
    "pillar",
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
  const made = thing("tree", [x, y, z, x + z], drum(COLORS.clay, 0.5, [0, 0.7]), ...foliage);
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
    "No wall here has a hand-written hitbox. Drop a .glb file on the page to walk in your own scene.",
  );
}

/** A hall with a terrace, a blue room to the west and a garden to the east. */
export function buildGallery(): Group {
  const { chalk, sand, clay, teal, blue, rose, wood } = COLORS;
  const sideWalls = [-9.4, 9].flatMap((x) => [
    wall(sand, [x, x + 0.4], [0, TERRACE + 1], [-9, 4.6]),
    wall(sand, [x, x + 0.4], [2.6, TERRACE + 1], [4.6, 7]),
    wall(sand, [x, x + 0.4], [0, TERRACE + 1], [7, 9]),
  ]);
  return new Group().add(
    floor("#f3e3c6", "#e6cfa9", [-9.2, 9.2], [-9, 9]),
    floor("#c99a68", "#bf8f5e", [-17, -9.2], [0, 9]),
    floor("#7fb06a", "#76a763", [9.2, 17], [0, 9]),
    ...sideWalls,
    wall(teal, [-9.4, 9.4], [0, TERRACE + WALL], [-9.4, -9]),
    wall(blue, [-17.4, -9.4], [0, WALL], [-0.4, 0]),
    wall(blue, [-17.4, -17], [0, WALL], [0, 9]),
    wall(rose, [9.4, 17.4], [0, 1.9], [-0.4, 0]),
    wall(rose, [17, 17.4], [0, 1.9], [0, 9]),
    wall(clay, [-17.4, 17.4], [0, 0.9], [9, 9.4]),
    thing(
      "terrace",
      [0, 0, 0],
      block(clay, [-9, 9], [0, TERRACE - 0.2], [-9, -5]),
      block(chalk, [-9, 9], [TERRACE - 0.2, TERRACE], [-9, -5]),
    ),
    stairs(),
    thing("ramp", [0, 0, -5], slope(rose, [6.5, 9], 0, 6)),
    parapet([-6.5, -6.3], 5.46),
    parapet([6.3, 6.5], 6),
    terminal(),
    ...[-3.6, 3.6].flatMap((x) => [pillar(x, 0.5), pillar(x, 5.5)]),
    exhibit(
      thing("knot", [0, 0, 0.5], drum(blue, 1, [0, 0.9]), decor(drum(rose, 2, [0, 0.02]))),
      "Knot",
      "Click anywhere, on the terrace too, and the robot takes the shortest way that it fits through.",
    ),
    painting(
      "Dusk",
      [-4.6, TERRACE, -9],
      sunset(),
      "Stairs, a ramp and a lift all lead up here. Paths take the first two.",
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
      "The debug view shows every hitbox, and the blocked cells near you.",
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
    thing(
      "pond",
      [13.5, 0, 4.2],
      drum(chalk, 1.5, [0, 0.45]),
      decor(drum("#58c4d6", 1.3, [0.4, 0.46])),
    ),
    tree(-5.4, 0, -4.2, 0.95),
    tree(-8, TERRACE, -8.1, 1),
    tree(8, TERRACE, -8.1, 1),
    tree(11, 0, 1.3, 1.3),
    tree(15.6, 0, 1.5, 1.5),
    tree(15.8, 0, 7.6, 1.1),
  );
}
