import type { Body, Part } from "../grid/body.ts";
import type { Reach } from "../grid/reach.ts";
import type { ObstacleFilter } from "../grid/types.ts";
import type { World } from "../grid/world.ts";
import { Area } from "../hitboxes/kernel/piece.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { handleOf } from "../pathfinding/handle.ts";

/** Finds the nearest thing that can be used from a point. */
export class Interactions {
  readonly #area = new Area();
  readonly #parts: Part[] = [];
  readonly #one: Body[] = [];
  readonly world: World;
  readonly reach: Reach;

  constructor(world: World, reach: Reach) {
    this.world = world;
    this.reach = reach;
  }

  nearest(position: Point3, filter: ObstacleFilter): Body | null {
    const { world, reach } = this, area = this.#area;
    area.minX = position.x - world.longestReach;
    area.maxX = position.x + world.longestReach;
    area.minZ = position.z - world.longestReach;
    area.maxZ = position.z + world.longestReach;
    let nearest: Body | null = null, least = Infinity;
    for (let i = world.index.gather(area, this.#parts); i-- > 0;) {
      const body = this.#one[0] = this.#parts[i].owner, handle = handleOf(world, body);
      if (!handle || !body.matches(filter)) continue;
      const within = Math.min(least, handle.obstacle.interactionDistance!);
      if (!reach.canReach(this.#one, position, within, filter)) continue;
      if (reach.distance === least && handle.order > nearest!.order) continue;
      nearest = handle;
      least = reach.distance;
    }
    return nearest;
  }
}
