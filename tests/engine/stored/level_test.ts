import { assert, assertEquals, assertGreater, assertThrows } from "@std/assert";
import {
  loadLevel,
  PhysicsEngine,
  restoreEngine,
  saveLevel,
  snapshotEngine,
} from "../../../engine/mod.ts";
import { readStored, writeStored } from "../../../core/stored/mod.ts";
import { at, block } from "../../controller/support.ts";
import { mesh, sheet } from "../../meshes/shapes.ts";
import { EngineGame } from "../../replay/engine_game.ts";
import { may } from "../../support/data.ts";
import { Random, soak } from "../../support/random.ts";
import { isRefused, spoilBytes, spoilTree } from "./damage.ts";
import { HUMAN, preparedYard } from "./yard.ts";

const FORMAT = { kind: "level", version: 1 } as const;

/** The answers to so many routes, and to other queries between the same points. */
function answersOf(engine: PhysicsEngine, count: number) {
  const random = new Random(1), point = () => at(random.range(-8, 8), 0.3, random.range(-8, 8));
  return Array.from({ length: count }, () => {
    const from = point(), to = point(), { obstacle, distance, normal } = engine.raycast(from, to);
    return {
      path: engine.planPath(from, to, HUMAN),
      ray: [obstacle?.id, distance, normal],
      depth: engine.checkCollision(from).penetration,
      usable: engine.getNearestInteractable(from)?.id,
    };
  });
}

Deno.test({
  name: "a level that a worker has baked answers 100 routes exactly as the original does",
  ignore: !may("read"),
  async fn() {
    const worker = new Worker(new URL("bake_worker.ts", import.meta.url), { type: "module" });
    const bytes = await new Promise<ArrayBuffer>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    }).finally(() => worker.terminate());
    const original = preparedYard(), loaded = loadLevel(bytes), answers = answersOf(original, 100);
    assertEquals(saveLevel(loaded), new Uint8Array(bytes));
    assertEquals(answersOf(loaded, 100), answers);
    assertGreater(answers.filter(({ path }) => path.status === "found").length, 60);

    for (const engine of [original, loaded]) engine.moveObstacle("gate", at(-2, 0.5, 1), 2);
    assertEquals(answersOf(loaded, 10), answersOf(original, 10));
  },
});

Deno.test("every kind of hitbox and every field of an obstacle survives baking", () => {
  const game = new EngineGame(3), kinds = new Set<string>();
  const fieldsOf = (engine: PhysicsEngine) =>
    engine.getObstacles().map(({ hitbox, ...rest }) => {
      return JSON.parse(JSON.stringify({ ...rest, hitbox, bounds: hitbox.getBounds() }));
    });
  for (let frame = 0; frame < 300; frame++) {
    game.play(frame);
    if (frame % 30 !== 0) continue;
    assertEquals(fieldsOf(loadLevel(saveLevel(game.engine))), fieldsOf(game.engine));
    for (const { hitbox } of game.engine.getObstacles()) kinds.add(hitbox.type);
  }
  assertEquals(kinds.size, 7);
});

Deno.test("a baked level takes the snapshots of the engine that it was baked from", () => {
  const original = preparedYard(), loaded = loadLevel(saveLevel(original));
  original.createCharacterController(at(1, 3, 1)).update({ forward: true }, 0.1);
  const snapshot = snapshotEngine(original);
  restoreEngine(loaded, snapshot.toBytes());
  assertEquals(snapshotEngine(loaded).hash(), snapshot.hash());
});

Deno.test("a floor in a layout that this release does not know is learnt again", () => {
  const original = preparedYard();
  const tree = readStored("test", saveLevel(original), FORMAT, (tree) => tree as object);
  const loaded = loadLevel(writeStored(FORMAT, { ...tree, floors: [{ layout: -1, other: "" }] }));
  assertEquals(answersOf(loaded, 10), answersOf(original, 10));
});

Deno.test("data that is not JSON is refused, and so are other bytes", () => {
  const engine = new PhysicsEngine();
  assertThrows(() => loadLevel(snapshotEngine(engine).toBytes()), RangeError, "of another kind");
  assertThrows(() => restoreEngine(engine, saveLevel(engine)), RangeError, "of another kind");
  assertThrows(() => loadLevel(saveLevel(engine).slice(0, -1)), RangeError, "cut off");
  assertThrows(() => saveLevel(null as never), TypeError, "engine must be a PhysicsEngine");
  engine.addObstacle(block("chest", [0, 1], [0, 1], [0, 1], { data: { open() {} } }));
  assertThrows(() => saveLevel(engine), TypeError, 'data.open of obstacle "chest" must be JSON');
});

Deno.test("bad bytes of a level give a clear error", () => {
  const engine = new PhysicsEngine({ groundY: null }), random = new Random(2);
  engine.addObstacle(mesh("floor", sheet([-2, 2], 0, [-2, 2])));
  engine.addObstacle(block("box", [0, 1], [0, 1], [0, 1], { group: "pile" }));
  engine.moveObstacle("pile", at(1, 0.5, 1));
  engine.prepare(HUMAN);
  const bytes = saveLevel(engine);
  let refusals = 0;
  for (let i = 0; i < 500 * soak(); i++) {
    assert(isRefused(() => loadLevel(spoilBytes(bytes, random))));
    if (isRefused(() => loadLevel(spoilTree(bytes, FORMAT, random)))) refusals++;
  }
  assertGreater(refusals, 250);
});
