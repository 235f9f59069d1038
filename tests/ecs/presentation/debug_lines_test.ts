import { assertAlmostEquals, assertEquals } from "@std/assert";
import { SceneDebugLines } from "../../../ecs/mod.ts";
import { agent, heavy, run, topDown, wall } from "../support.ts";
import { testEngines } from "../engines.ts";

const STATIC = 0x66ff88, DYNAMIC = 0xffaa33, CROWD = 0x44eeee, SENSOR = 0xffff55;
const BOX = 0xcc66ff, CONTACT = 0xff3344;

function linesOf({ points, colors, count }: SceneDebugLines, color: number): number[][] {
  return Array.from({ length: count }, (_, i) => [...points.subarray(4 * i, 4 * i + 4)])
    .filter((_, i) => colors[i] === color);
}

testEngines(
  "Debug lines show shapes, boxes, contacts and crowd circles, each with its switch",
  () => {
    const scene = topDown(), lines = new SceneDebugLines();
    wall(scene, 0, -1, 3, 1);
    heavy(scene, 1, 0.495);
    const vertices = [{ x: 0, y: 0 }, { x: 1, y: 1 }, { x: 2, y: 0 }];
    heavy(scene, 50, 0, { shape: "chain", vertices, isSensor: true }, "static");
    for (let i = 0; i < 40; i++) agent(scene, 2 * i, 10, { radius: 0.25 });
    run(scene, 1);
    const counts = (): number[] =>
      [STATIC, DYNAMIC, SENSOR, BOX, CONTACT, CROWD].map((color) =>
        linesOf(lines.update(scene), color).length
      );
    assertEquals(counts(), [4, 25, 2, 16, 2, 480]);
    assertEquals(linesOf(lines, STATIC)[0], [3, -2, 3, 0]);
    assertEquals(linesOf(lines, SENSOR), [[50, 0, 51, 1], [51, 1, 52, 0]]);
    for (const [x, y] of linesOf(lines, CROWD).slice(-12)) {
      assertAlmostEquals(Math.hypot(x - 78, y - 10), 0.25, 1e-5);
    }
    const [x, y, toX, toY] = linesOf(lines, CONTACT)[0];
    assertAlmostEquals(Math.hypot(x - 1, y, toX - 1), 0, 0.02);
    assertAlmostEquals(Math.abs(toY - y), 0.4, 1e-6);

    lines.shapes = lines.contacts = false;
    assertEquals(counts(), [0, 0, 0, 16, 0, 480]);
    lines.boxes = lines.crowd = false;
    assertEquals(lines.update(scene).count, 0);
  },
);
