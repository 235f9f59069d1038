// A game in 3D that goes on from bytes that Deno wrote. It runs on any JavaScript engine.
// engine_bytes.json is also the file of version 1 that every release must open. It holds
// this game after `SAVED_FRAME` frames, so neither it nor
// the level here may change.

import {
  BoxHitbox,
  MeshHitbox,
  type Obstacle,
  PhysicsEngine,
  restoreEngine,
  snapshotEngine,
} from "../../mod.ts";
import saved from "./engine_bytes.json" with { type: "json" };
import { ReplayHash } from "./hash.ts";

const SAVED_FRAME = 60, LAST_FRAME = 400;

function box(id: string, [x, y, z]: number[], size: [number, number, number], more = {}): Obstacle {
  return { id, type: "static", hitbox: new BoxHitbox({ center: { x, y, z }, size }), ...more };
}

/** The level, with a rider on its lift and a climber before its ladder. */
export function setUpCourtyard(): PhysicsEngine {
  const engine = new PhysicsEngine({ groundY: null, killY: -20 });
  const positions = [-16, 0, -16, 16, 0, -16, 16, 0, 16, -16, 0, 16], indices = [0, 1, 2, 0, 2, 3];
  for (
    const obstacle of [
      { id: "ground", type: "static", hitbox: new MeshHitbox({ positions, indices }) } as const,
      box("lift", [-8, 0.25, 0], [3, 0.5, 3], { type: "dynamic", group: "hoist" }),
      box("tower", [8, 2, 0], [4, 4, 4], { data: { floors: 2 } }),
      box("ladder", [5.875, 2, 0], [0.25, 4, 1], { type: "trigger", climbable: true }),
      box("coin", [0, 1, 4], [1, 1, 1], { type: "trigger" }),
    ]
  ) engine.addObstacle(obstacle);
  engine.addLink({
    id: "up",
    kind: "teleport",
    from: { x: 0, y: 0, z: 12 },
    to: { x: 8, y: 4, z: 0 },
  });
  engine.createCharacterController({ x: -8, y: 1, z: 0 });
  engine.createCharacterController({ x: 5, y: 0.3, z: 0 }, { profile: "human" });
  return engine;
}

function play(engine: PhysicsEngine, frame: number): void {
  engine.moveObstacle("hoist", { x: -8, y: 0.25 + frame / 64, z: 0 }, frame / 128);
  if (frame === 10) {
    const positions = [0, 0, -2, 0, 0, 2, 4, 1, 0], center = { x: -2, y: 0, z: 6 };
    const hitbox = new MeshHitbox({ positions, center });
    engine.addObstacle({ id: "slope", type: "static", hitbox, data: { reach: Infinity } });
    engine.removeObstacle("coin");
    engine.updateObstacle("tower", { name: "keep" });
    const profile = { character: { radius: 0.25 }, movement: { walkSpeed: 3 } };
    const controller = engine.createCharacterController({ x: 0, y: 0.25, z: 0 }, { profile });
    engine.moveTo({ x: 9, y: 4, z: 1 }, { controller });
  }
  engine.getCharacters().forEach((character, i) => {
    character.update(
      { jump: i === 0 && frame % 100 === 50, right: i === 1 && frame < 170 },
      1 / 60,
    );
  });
}

/** A hash of the rest of the game. */
function finish(engine: PhysicsEngine): string {
  const hash = new ReplayHash();
  for (let frame = SAVED_FRAME; frame < LAST_FRAME; frame++) {
    play(engine, frame);
    for (const character of engine.getCharacters()) {
      const { feet, velocity, rotation } = character.getState();
      hash.add(...feet.toArray(), ...velocity.toArray(), rotation);
    }
  }
  return `${hash}:${snapshotEngine(engine).hash()}`;
}

export function committedBytes(): Uint8Array {
  return Uint8Array.from(atob(saved), (byte) => byte.charCodeAt(0));
}

/** Restores the committed bytes into a fresh game, and plays it to the end. */
export function continueEngineBytes(): string {
  const engine = setUpCourtyard();
  restoreEngine(engine, committedBytes());
  return finish(engine);
}
