import { assertEquals } from "@std/assert";
import { addTileMap, AIComponent } from "../../../ecs/mod.ts";
import { TileGrid } from "../../../pathfinding/tiles/mod.ts";
import { TileMap } from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { agent, at, placed, topDown } from "../support.ts";

interface Crossing {
  radius: [least: number, most: number];
  speed: number;
  /** The door's width and depth, in tiles. */
  door: [width: number, depth: number];
  unitsPerMeter?: number;
}

/** How many of 50 agents are still before the door when none has passed it for four seconds. */
function leftBehind(
  { radius, speed, door: [width, depth], unitsPerMeter: u = 1 }: Crossing,
): number {
  const row = (middle: string): string => `#${".".repeat(12)}${middle.repeat(depth)}........#`;
  const edge = "#".repeat(22 + depth), random = new Random(speed);
  const rows = Array.from({ length: 16 }, (_, y) => row(y >= 7 && y < 7 + width ? "." : "#"));
  const map = TileMap.fromText([edge, ...rows, edge]), scene = topDown(u);
  const options = { pixelsPerUnit: 16 / u }, goal = { x: (19.5 + depth) * u, y: -4.5 * u };
  addTileMap(scene, map, options);
  const flowField = TileGrid.fromTileMap(map, options).flowField(goal);
  const target = placed(scene, goal.x, goal.y), horde = scene.query(AIComponent);
  for (let i = 0; i < 50; i++) {
    const values = { radius: random.range(...radius) * u, mass: random.range(1, 4) };
    agent(scene, random.range(2, 12) * u, -random.range(2, 16) * u, values)
      .addComponent(AIComponent, { target, flowField, speed: speed * u });
  }
  for (let waited = 0; horde.size > 0 && waited < 240; waited++) {
    scene.step();
    for (const each of horde) {
      if (at(each).x > (15 + depth) * u && scene.destroyEntity(each)) waited = 0;
    }
  }
  return horde.size;
}

Deno.test("A horde on a flow field gets through any door that one of them fits", () => {
  const crossings: Crossing[] = [
    { radius: [0.45, 0.45], speed: 3, door: [1, 1] },
    { radius: [0.45, 0.45], speed: 8, door: [1, 1], unitsPerMeter: 32 },
    { radius: [0.499, 0.499], speed: 4, door: [1, 3] },
    { radius: [0.35, 0.35], speed: 2, door: [1, 4] },
    { radius: [0.2, 0.48], speed: 5, door: [1, 1] },
    { radius: [0.7, 0.95], speed: 6, door: [2, 1] },
  ];
  assertEquals(crossings.map(leftBehind), crossings.map(() => 0));
});
