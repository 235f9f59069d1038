import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { assert, assertEquals, assertGreater } from "@std/assert";
import { getAllEntities, query } from "bitecs";
import * as ecs from "../../../ecs/mod.ts";
import { restoreScene, snapshotScene } from "../../../ecs/mod.ts";
import { rapierEngine } from "../../../ecs/physics/rapier/mod.ts";
import * as saved from "../../replay/saved_scenes.ts";
import { LootComponent, SceneGame } from "../../replay/scene_game.ts";
import { Random, soak } from "../../support/random.ts";

await RAPIER.init();

const FRAMES = 160;
const TYPES = Object.entries({ ...ecs, LootComponent })
  .filter(([name]) => /^(?!UUID)[A-Z]\w+Component$/.test(name))
  .map(([, type]) => type as ecs.ComponentType);

/** All that a game can read of a scene, without the help of snapshots. */
function observe({ scene, events }: SceneGame): string {
  const views = TYPES.map((type) =>
    scene.query(type).toArray().map((entity) => [entity, entity.getComponent(type)])
  );
  const children = scene.query(ecs.HierarchyComponent).toArray()
    .map((entity) => entity.getComponent(ecs.HierarchyComponent).getChildren());
  const drawn = scene.query(ecs.TransformComponent).toArray().map((each) =>
    scene.getDrawTransform(each)
  );
  const particles: object[] = [];
  scene.getSystem(ecs.ParticleSystem).forEach((particle) => particles.push({ ...particle }));
  return JSON.stringify([
    scene.ticks,
    scene.entityCount,
    events.splice(0),
    views,
    children,
    drawn,
    particles,
  ]);
}

for (
  const [name, engine] of [["without bodies", null], ["on Rapier", rapierEngine(RAPIER)]] as const
) {
  Deno.test(`A game ${name} that rolls back at random matches one that never did`, () => {
    for (let seed = 0; seed < soak(); seed++) {
      const straight = new SceneGame(seed, engine), random = new Random(seed);
      const expected = Array.from({ length: FRAMES }, (_, frame) => {
        straight.play(frame);
        return observe(straight);
      });
      for (const kind of ["hit", "death", "xpCollected", ...engine ? ["collisionEnd"] : []]) {
        assert(expected.some((text) => text.includes(`"${kind}{`)), kind);
      }
      let game = new SceneGame(seed, engine), history = new Map<number, ecs.SceneSnapshot>();
      const hashes: string[] = [];
      for (let frame = 0; frame < FRAMES; frame++) {
        history.set(frame, snapshotScene(game.scene));
        assertEquals(history.get(frame)!.hash(), hashes[frame] ??= history.get(frame)!.hash());
        const to = frame - random.int(0, 8), snapshot = history.get(to);
        if (snapshot && random.chance(0.12)) {
          const route = random.pick(["memory", "memory", "bytes", "fresh"]);
          const from = route === "memory" ? snapshot : snapshot.toBytes(game.options);
          if (route === "fresh") {
            game.scene.dispose();
            [game, history] = [new SceneGame(seed, engine), new Map()];
          }
          restoreScene(game.scene, from, game.options);
          assertEquals([game.events, snapshotScene(game.scene).hash()], [[], hashes[to]], route);
          frame = to;
        }
        game.play(frame);
        assert(observe(game) === expected[frame], `seed ${seed} parts at frame ${frame}`);
      }
      const { scene } = game,
        ids = (list: Iterable<number>): number[] => [...list].sort((a, b) => a - b);
      assertEquals(snapshotScene(scene).hash(), snapshotScene(straight.scene).hash());
      assertEquals(new Set(hashes).size, FRAMES);
      assertEquals(ids(getAllEntities(scene.world)), [...scene.query(ecs.TagComponent).ids]);
      assertEquals(ids(query(scene.world, [LootComponent])), [...scene.query(LootComponent).ids]);
      for (const each of [game, straight]) each.scene.dispose();
    }
  });
}

Deno.test("On planck a restore gives every pose, velocity and joint as saved", () => {
  const game = new SceneGame(1, undefined), fresh = new SceneGame(1, undefined);
  for (let frame = 0; frame < 90; frame++) game.play(frame);
  const bodies = ({ scene }: SceneGame): unknown[] =>
    scene.query(ecs.RigidbodyComponent).toArray().map((entity) => {
      const body = entity.getComponent(ecs.RigidbodyComponent).body!;
      const motion = [
        body.getPosition(),
        body.getAngle(),
        body.getLinearVelocity(),
        body.getAngularVelocity(),
      ];
      return JSON.stringify([motion, body.isAwake(), body.getWorld().getJointCount()]);
    });
  game.events.length = 0;
  const snapshot = snapshotScene(game.scene), expected = [observe(game), bodies(game)];
  for (let frame = 90; frame < 130; frame++) game.play(frame);
  game.events.length = 0;
  restoreScene(game.scene, snapshot);
  restoreScene(fresh.scene, snapshot.toBytes(game.options), fresh.options);
  for (const each of [game, fresh]) assertEquals([observe(each), bodies(each)], expected);
  assertGreater(game.scene.query(ecs.JointComponent).size, 0);
});

Deno.test("Committed bytes continue to the hash of the run that wrote them", () => {
  assertEquals(saved.resumeSceneWithoutBodies(), saved.HASH_WITHOUT_BODIES);
  assertEquals(saved.resumeSceneOnRapier(RAPIER), saved.HASH_ON_RAPIER);
});
