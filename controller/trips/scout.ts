import { length } from "../../core/math.ts";
import type { Body, Part } from "../../grid/body.ts";
import { Walker } from "../../grid/walking/walker.ts";
import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Course, Guide } from "./guide.ts";

/** How far before a door a character stops, in metres. A leaf that swings out shoves it further. */
const DOOR_DISTANCE = 0.6;
/** Among triangles it looks this many seconds of running ahead, which is more than lie between checks. */
const FORESIGHT = 0.4;

const isDoor = (body: Body): boolean => body.isDoor;

/** Walks ahead of a character, to see what is in its way. */
export class Scout extends Walker {
  readonly #character: Character;
  readonly #point = { x: NaN, z: NaN };
  readonly #area = new Area();
  readonly #parts: Part[] = [];

  constructor(character: Character) {
    super(character.world, character.profile, character.filter);
    this.#character = character;
    this.height = character.height;
  }

  /** Takes on the character's build. */
  refit(): void {
    this.setProfile(this.#character.profile);
    this.height = this.#character.height;
  }

  /** Whether it can walk straight from where it is to a waypoint, and is then on that floor. */
  reaches(waypoint: Point3): boolean {
    return this.walkTo(waypoint) && this.#isOnFloorOf(waypoint);
  }

  /**
   * The first waypoint from `next` on that cannot be got to, or the length of the path. The actions
   * from number `act` on are yet to be performed. `opens` tells which doors will open.
   *
   * Walking among triangles is dear. There it walks only the next stretch, and those legs beyond it
   * that pass an obstacle which has come or moved since the plan: so ask again all along the way.
   */
  findClosure(
    { path, actions }: Course,
    next: number,
    act: number,
    guide: Guide,
    opens: (door: Body) => boolean,
  ): number {
    const { world, profile: { character, movement }, filter } = this.#character;
    const isNews = (body: Body): boolean =>
      body.movedAt > guide.state.plannedAt && !(body.isDoor && opens(body));
    let left = world.meshCount > 0 ? Math.max(movement.runSpeed * FORESIGHT, 1) : Infinity;
    for (this.standAt(this.#character); next < path.length; next++) {
      const waypoint = path[next], span = length(waypoint.x - this.x, waypoint.z - this.z);
      if (actions[act]?.index === next) {
        const { link } = actions[act++];
        if (link && !guide.hasLink(link)) break;
      } else if (span <= left || this.#passes(waypoint, isNews)) {
        left -= span;
        if (this.#walkPastDoors(waypoint, opens) && this.#isOnFloorOf(waypoint)) continue;
        break;
      } else if (left > 0) {
        if (!this.#walkPastDoors(this.#toward(waypoint, left / span), opens)) break;
        left = 0;
      }
      this.standAt(waypoint).y -= character.radius;
    }
    this.near.setFilter(filter);
    return next;
  }

  /** The door that the character is about to walk into, on its way to the waypoints before `end`. */
  findDoor(path: readonly Point3[], next: number, end: number): Body | null {
    this.standAt(this.#character);
    if (!this.#passes(this, isDoor, DOOR_DISTANCE)) return null;
    for (let left = DOOR_DISTANCE; next < end && left > 0; next++) {
      const span = length(path[next].x - this.x, path[next].z - this.z);
      if (!this.walkTo(this.#toward(path[next], Math.min(1, left / span)))) {
        return this.blocker?.owner.isDoor ? this.blocker.owner : null;
      }
      left -= span;
    }
    return null;
  }

  #isOnFloorOf(waypoint: Point3): boolean {
    return Math.abs(this.y + this.radius - waypoint.y) <= this.height / 2;
  }

  /** The point at that part of its way to `to`. Valid until the next call. */
  #toward(to: PointXZ, part: number): PointXZ {
    this.#point.x = this.x + (to.x - this.x) * part;
    this.#point.z = this.z + (to.z - this.z) * part;
    return this.#point;
  }

  /** Whether a solid of which `test` holds is within `margin` of the rectangle round its way to `to`. */
  #passes(to: PointXZ, test: (body: Body) => boolean, margin: number = 0): boolean {
    const area = this.#area, parts = this.#parts, reach = this.radius + margin;
    area.minX = Math.min(this.x, to.x) - reach;
    area.maxX = Math.max(this.x, to.x) + reach;
    area.minZ = Math.min(this.z, to.z) - reach;
    area.maxZ = Math.max(this.z, to.z) + reach;
    for (let i = this.near.world.index.gather(area, parts); i-- > 0;) {
      if (!parts[i].owner.isTrigger && test(parts[i].owner)) return true;
    }
    return false;
  }

  #walkPastDoors(to: PointXZ, opens: (door: Body) => boolean): boolean {
    while (!this.walkTo(to)) {
      const door = this.blocker?.owner, { mask, ignore = [] } = this.near.filter;
      if (!door?.isDoor || !opens(door) || ignore.includes(door.id)) return false;
      this.near.setFilter({ mask, ignore: [...ignore, door.id] });
    }
    return true;
  }
}
