import type { Body } from "../../grid/body.ts";
import { Walker } from "../../grid/walking/walker.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Course, Guide } from "./guide.ts";

/** How far before a door a character stops, in metres. A leaf that swings out shoves it further. */
const DOOR_DISTANCE = 0.6;

/** Walks ahead of a character, to see what is in its way. */
export class Scout extends Walker {
  readonly #character: Character;
  readonly #point = { x: NaN, y: NaN, z: NaN };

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
    return this.walkTo(waypoint) && Math.abs(this.y + this.radius - waypoint.y) <= this.height / 2;
  }

  /**
   * The first waypoint from `next` on that cannot be got to, or the length of the path. The actions
   * from number `act` on are yet to be performed. `opens` tells which doors will open.
   */
  findClosure(
    { path, actions }: Course,
    next: number,
    act: number,
    guide: Guide,
    opens: (door: Body) => boolean,
  ): number {
    this.standAt(this.#character);
    for (; next < path.length; next++) {
      if (actions[act]?.index !== next) {
        if (!this.#reachesPastDoors(path[next], opens)) break;
        continue;
      }
      const { link } = actions[act++];
      if (link && !guide.hasLink(link)) break;
      this.standAt(path[next]).y -= this.#character.profile.character.radius;
    }
    this.near.setFilter(this.#character.filter);
    return next;
  }

  #reachesPastDoors(waypoint: Point3, opens: (door: Body) => boolean): boolean {
    while (!this.reaches(waypoint)) {
      const door = this.blocker?.owner, { mask, ignore = [] } = this.near.filter;
      if (!door?.isDoor || !opens(door) || ignore.includes(door.id)) return false;
      this.near.setFilter({ mask, ignore: [...ignore, door.id] });
    }
    return true;
  }

  /** The door that the character is about to walk into, on its way to the waypoints before `end`. */
  findDoor(path: readonly Point3[], next: number, end: number): Body | null {
    const point = this.#point;
    this.standAt(this.#character);
    for (let left = DOOR_DISTANCE; next < end && left > 0; next++) {
      const toX = path[next].x - this.x, toZ = path[next].z - this.z;
      const distance = Math.sqrt(toX * toX + toZ * toZ), part = Math.min(1, left / distance);
      point.x = this.x + toX * part;
      point.z = this.z + toZ * part;
      if (!this.walkTo(point)) return this.blocker?.owner.isDoor ? this.blocker.owner : null;
      left -= distance;
    }
    return null;
  }
}
