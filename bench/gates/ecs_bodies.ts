import RAPIER from "@dimforge/rapier2d-compat";
import { createScene, restoreScene, type RigidbodyEngine, type Scene } from "../../ecs/mod.ts";
import { snapshotScene } from "../../ecs/mod.ts";
import { rapierEngine } from "../../ecs/physics/rapier/mod.ts";
import { run, STEP } from "../../tests/ecs/support.ts";
import { rapierHorde } from "../peers/rapier_crowd.ts";
import { addHorde, spacing, spacingOf } from "../support/ecs_scenes.ts";
import type { Gate } from "../support/gates.ts";

/** Steps after which the loose disc has closed up. */
const SETTLING = 120;

function checkPacked(name: string, apart: number): void {
  if (apart >= 0.85 && apart <= 1.01) return;
  throw new Error(`${name} keeps neighbours ${apart} of a diameter apart`);
}

function packedScene(count: number, engine?: RigidbodyEngine): Scene {
  const scene = createScene({ gravity: { x: 0, y: 0 }, engine });
  const horde = addHorde(scene, count, "heavy");
  run(scene, SETTLING);
  checkPacked(engine?.name ?? "planck", spacingOf(horde));
  return scene;
}

/** The median milliseconds of each piece of work, which take turns call by call. */
function mediansInTurns(turns: number, works: (() => void)[]): number[] {
  const times = works.map((): number[] => []);
  for (let turn = 0; turn < turns; turn++) {
    works.forEach((work, i) => {
      const start = performance.now();
      work();
      times[i].push(performance.now() - start);
    });
  }
  return times.map((all) => all.sort((a, b) => a - b)[turns >> 1]);
}

let frames: { ours: number; bare: number; planck: number } | undefined;

/** A frame of 2,000 bodies that are steered toward a player and press on each other round it. */
function packedFrames(): NonNullable<typeof frames> {
  if (frames) return frames;
  const onRapier = packedScene(2000, rapierEngine(RAPIER)), onPlanck = packedScene(2000);
  const peer = rapierHorde(2000);
  for (let step = 0; step < SETTLING; step++) peer.step();
  checkPacked("Bare Rapier", spacing(peer.positions()));
  const [ours, bare, planck] = mediansInTurns(60, [
    () => onRapier.update(STEP),
    () => peer.step(),
    () => onPlanck.update(STEP),
  ]);
  onRapier.dispose();
  return frames = { ours, bare, planck };
}

/** Each side steps, untimed, between its snapshot and its restore, as a rollback does. */
function rollbackRatio(): number {
  const scene = packedScene(800, rapierEngine(RAPIER)), peer = rapierHorde(800);
  for (let step = 0; step < SETTLING; step++) peer.step();
  let snapshot = snapshotScene(scene), bytes = peer.world.takeSnapshot();
  const [save, , restore, peerSave, , peerRestore] = mediansInTurns(150, [
    () => snapshot = snapshotScene(scene),
    () => scene.update(STEP),
    () => restoreScene(scene, snapshot),
    () => bytes = peer.world.takeSnapshot(),
    () => peer.step(),
    () => RAPIER.World.restoreSnapshot(bytes).free(),
  ]);
  if (snapshotScene(scene).hash() !== snapshot.hash()) throw new Error("The restore is not exact");
  scene.dispose();
  return (save + restore) / (peerSave + peerRestore);
}

export const GATES: Gate[] = [
  {
    get name() {
      const { ours, bare } = packedFrames();
      return `2,000 packed bodies on Rapier, ${ours.toFixed(2)} ms of a 5 ms budget, ` +
        `over bare Rapier's ${bare.toFixed(2)} ms`;
    },
    unit: "times",
    limit: 1.25,
    measure: () => packedFrames().ours / packedFrames().bare,
  },
  {
    get name() {
      const { ours, planck } = packedFrames();
      return `The same, ${(planck / ours).toFixed(1)}× faster than ${
        planck.toFixed(1)
      } ms on planck`;
    },
    unit: "sixths of its time",
    limit: 1,
    measure: () => 6 * packedFrames().ours / packedFrames().planck,
  },
  {
    name: "Snapshot and restore of 800 packed bodies, over Rapier's own",
    unit: "times",
    limit: 2,
    measure: rollbackRatio,
  },
];
