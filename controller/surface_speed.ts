import type { Part } from "../grid/body.ts";
import type { Slider } from "./slide.ts";

/** Measures how fast a floor, wall or ceiling moves, so that contact is judged against it. */
export class SurfaceSpeed {
  /** The length of the frame, in seconds. */
  seconds = 0;
  /** Results: the velocity at the character's axis. Only a dynamic obstacle has one. */
  vx = 0;
  vy = 0;
  vz = 0;

  measure(part: Part | null, { x, z, character }: Slider): void {
    const body = part?.owner;
    this.vx = this.vy = this.vz = 0;
    if (!body?.isDynamic) return;
    if (body.movedAt <= character.updatedAt || body.teleportedAt > character.updatedAt) return;
    const { pose, previous } = body, offX = x - pose.x, offZ = z - pose.z;
    const sin = pose.sin * previous.cos - pose.cos * previous.sin;
    const cos = pose.cos * previous.cos + pose.sin * previous.sin;
    this.vx = (pose.x - previous.x + offX * (1 - cos) + offZ * sin) / this.seconds;
    this.vy = (pose.y - previous.y) / this.seconds;
    this.vz = (pose.z - previous.z + offZ * (1 - cos) - offX * sin) / this.seconds;
  }
}
