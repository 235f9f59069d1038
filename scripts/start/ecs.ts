import { TICK, TICK_RATE } from "../../core/fixed_clock.ts";
import { Arena, POPULATION } from "./ecs_arena.ts";

const SECONDS = 5;

/** Plays a few seconds of a survivors-like game, prints what happened and returns whether all held. */
export function showEcs(): boolean {
  const arena = new Arena(), { scene, tally } = arena, faults = new Set<string>();
  const count = (value: number): string => value.toLocaleString("en");
  console.log(
    `ECS: a walled arena with a player, ${POPULATION.brutes} heavy enemies, ` +
      `a horde of ${count(POPULATION.horde)} and ${count(POPULATION.gems)} gems`,
  );
  let milliseconds = 0;
  for (let step = 0; step < SECONDS * TICK_RATE; step++) {
    const start = performance.now();
    scene.update(TICK);
    milliseconds += performance.now() - start;
    for (const fault of arena.faults()) faults.add(fault);
  }
  if (tally.kills === 0 || tally.gems === 0) faults.add("nothing died or no gem was collected");
  console.log(
    `  In ${SECONDS} s, ${count(tally.shots)} bullets made ${count(tally.hits)} hits and ` +
      `${count(tally.kills)} kills, and the player was hurt ${tally.wounds} times.\n` +
      `  ${count(tally.gems)} gems gave ${count(arena.xp)} XP. ` +
      `A step took ${(milliseconds / (SECONDS * TICK_RATE)).toFixed(1)} ms, warm-up included.`,
  );
  for (const fault of [...faults].slice(0, 5)) console.log(`  FAILED: ${fault}`);
  if (faults.size === 0) {
    console.log("  Nothing left the arena, the XP adds up, and every heavy entity has its body.");
  }
  scene.dispose();
  return faults.size === 0;
}
