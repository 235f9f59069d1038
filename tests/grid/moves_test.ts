import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import {
  BoxHitbox,
  CircleHitbox,
  CollisionDetector,
  DebugLines,
  PhysicsEngine,
  PolygonHitbox,
  SpatialHashGrid,
} from "../../mod.ts";
import { at, L_SHAPE } from "../hitboxes/solids.ts";
import { warningsOf } from "../support/warnings.ts";

const size = [2, 2, 0.1] as const;

Deno.test("a pivot swings a door about its hinge, from its shut centre or its present one", () => {
  for (const [shutAt, group] of [[0, undefined], [0.7, undefined], [0, "both"]] as const) {
    for (const isFromShut of [true, false]) {
      const grid = new SpatialHashGrid(), pivot = at(5, 0, 3);
      const edge = (angle: number) => at(5 + Math.cos(angle), 1, 3 - Math.sin(angle));
      const hitbox = new BoxHitbox({ center: edge(shutAt), size, rotation: shutAt });
      grid.addObstacle({ id: "door", type: "dynamic", hitbox, group });
      const door = () => grid.getObstacle("door")!.hitbox;
      for (const angle of [0.3, 1.2, -2, 0].map((turn) => shutAt + turn)) {
        grid.moveObstacle(group ?? "door", isFromShut ? edge(shutAt) : door().center, angle, {
          pivot,
        });
        if (!group) grid.updateObstacle("door", { data: angle });
        assertAlmostEquals(door().center.distanceTo(edge(angle)), 0, 1e-12);
        assertAlmostEquals(door().rotation, angle, 1e-12);
      }
    }
  }
});

Deno.test("a pivot may travel with its door, and a bad one changes nothing", () => {
  const grid = new SpatialHashGrid(), hitbox = new BoxHitbox({ center: at(1, 1, 0), size });
  grid.addObstacle({ id: "door", type: "dynamic", hitbox });
  grid.moveObstacle("door", at(11, 1, 0), Math.PI / 2, { pivot: at(10, 0, 0) });
  assertThrows(
    () => grid.moveObstacle("door", at(0, 0, 0), 0, { pivot: at(NaN, 0, 0) }),
    RangeError,
    "pivot.x",
  );
  assertEquals(grid.getObstacle("door")!.hitbox.center.toArray(), [10, 1, -1]);
});

Deno.test("a subclass of a hitbox with its own constructor can be moved", () => {
  class Crate extends BoxHitbox {
    constructor(side: number) {
      super({ center: at(0, 0, 0), size: [side, side, side] });
    }
  }
  class Corner extends PolygonHitbox {
    constructor() {
      super({ vertices: L_SHAPE });
    }
  }
  const grid = new SpatialHashGrid();
  for (const [hitbox, face] of [[new Crate(2), 4], [new Corner(), 5]] as const) {
    grid.addObstacle({ id: "it", type: "dynamic", hitbox });
    grid.moveObstacle("it", at(5, 0, 0));
    const moved = grid.getObstacle("it")!.hitbox;
    assert(moved instanceof hitbox.constructor && Object.isFrozen(moved));
    assertEquals(moved.getClosestPoint(at(0, 0, 0.5)).toArray(), [face, 0, 0.5]);
  }
});

Deno.test("a misspelt option of a hitbox, an obstacle or a query is ignored with one warning", () => {
  const grid = new SpatialHashGrid(),
    center = at(0, 0, 0),
    hitbox = new BoxHitbox({ center, size });
  const calls: [(extra: object) => unknown, string, string][] = [
    [(extra) => new BoxHitbox({ center, size, ...extra }), "rotate", "rotation"],
    [(extra) => new CircleHitbox({ center, radius: 1, ...extra }), "heigth", "height"],
    [(extra) => new SpatialHashGrid(extra), "groundy", "groundY"],
    [(extra) => new PhysicsEngine(extra), "bounds", "worldBounds"],
    [(extra) => grid.addObstacle({ id: "a", type: "static", hitbox, ...extra }), "layer", "layers"],
    [(extra) => grid.updateObstacle("a", extra), "costs", "cost"],
    [(extra) => grid.moveObstacle("a", center, 0, extra), "teleprot", "teleport"],
    [(extra) => new CollisionDetector(grid).raycast(center, center, extra), "trigger", "triggers"],
    [(extra) => new DebugLines(new PhysicsEngine()).update(extra), "path", "paths"],
  ];
  for (const [call, wrong, right] of calls) {
    const warnings = warningsOf(() => [1, 2].forEach(() => call({ [wrong]: 1 })));
    assertEquals(warnings.length, 1, wrong);
    assertStringIncludes(warnings[0], `nearest valid name is "${right}"`);
  }
  assertEquals(
    warningsOf(() => new BoxHitbox({ ...hitbox, center: { ...center, w: 1 } as never })),
    [],
  );
  assertThrows(() => new BoxHitbox(null!), TypeError, "create BoxHitbox");
});
