import type { CharacterController, Trip } from "../../controller/mod.ts";
import { type PhysicsConfig, PhysicsEngine } from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import { FRAME } from "../controller/support.ts";

export function engineWith(obstacles: Obstacle[], config?: PhysicsConfig): PhysicsEngine {
  const engine = new PhysicsEngine(config);
  for (const obstacle of obstacles) engine.addObstacle(obstacle);
  return engine;
}

/** Updates a character until its trip ends, for at most a minute. `before` gets the time. */
export function finish(player: CharacterController, trip: Trip, before?: (time: number) => void) {
  for (let time = 0; trip.status === "walking" && time < 60; time += FRAME) {
    before?.(time);
    player.update({}, FRAME);
  }
  return trip.status;
}
