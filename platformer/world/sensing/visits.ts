// Actors entering and leaving zones. The sensor finds the zones that stay put, along each actor's
// own way. Those that move are swept here, once the tick's moves are made.

import { boxesOverlap, flushAt, type Rect } from "../../rect.ts";
import type { Actor } from "../actor.ts";
import { post } from "./actor_events.ts";
import { without } from "../item.ts";
import { pathsMeet, type Track } from "./overlaps.ts";
import type { WorldState } from "../state.ts";
import type { Zone } from "../zone.ts";

export function enterZone(actor: Actor, zone: Zone): void {
  actor.zones = [...actor.zones, zone];
  post("enter", actor, zone.toPiece());
}

function leaveZone(actor: Actor, zone: Zone): void {
  actor.zones = without(actor.zones, zone);
  post("leave", actor, zone.toPiece());
}

/** Leaves the fixed zones that an actor no longer touches when it is at `box`, in mid-move. */
export function leaveZonesBehind(actor: Actor, { x, y, width, height }: Rect): void {
  const margin = 4 * flushAt(actor);
  const box = {
    x: x - margin,
    y: y - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
  for (const zone of actor.zones) {
    if (zone.isStill && !boxesOverlap(box, zone)) leaveZone(actor, zone);
  }
}

/** Ends the tick of a world's zones. */
export class Visits {
  readonly #stage: WorldState;
  readonly #track: Track = { fromX: 0, fromY: 0, x: 0, y: 0, width: 0, height: 0 };
  readonly #meetings: [actor: Actor, zone: Zone][] = [];

  constructor(stage: WorldState) {
    this.#stage = stage;
  }

  /** Posts the exits, and then the entries into zones that moved. `reach` is the longest move. */
  update(reach: Readonly<{ x: number; y: number }>): void {
    const zones = this.#stage.zones.items, actors = this.#stage.actors.items;
    for (let i = 0; i < zones.length; i++) if (!zones[i].isStill) this.#sweep(zones[i], reach);
    for (let i = 0; i < actors.length; i++) {
      const actor = actors[i], visited = actor.zones;
      for (let j = 0; j < visited.length; j++) {
        if (visited[j].isRemoved || !boxesOverlap(actor, visited[j])) leaveZone(actor, visited[j]);
      }
    }
    if (this.#meetings.length === 0) return;
    for (const [actor, zone] of this.#meetings.splice(0)) {
      enterZone(actor, zone);
      if (!boxesOverlap(actor, zone)) leaveZone(actor, zone);
    }
  }

  #sweep(zone: Zone, reach: Readonly<{ x: number; y: number }>): void {
    const stage = this.#stage, { found } = stage, { area } = found, start = found.count;
    const track = this.#track, { follow } = zone;
    track.fromX = zone.sweptX + (follow ? follow.fromX : 0);
    track.fromY = zone.sweptY + (follow ? follow.fromY : 0);
    track.x = zone.x;
    track.y = zone.y;
    track.width = zone.width;
    track.height = zone.height;
    zone.sweptX = zone.offsetX;
    zone.sweptY = zone.offsetY;
    area.left = Math.min(track.fromX, zone.x) - reach.x;
    area.top = Math.min(track.fromY, zone.y) - reach.y;
    area.right = Math.max(track.fromX, zone.x) + zone.width + reach.x;
    area.bottom = Math.max(track.fromY, zone.y) + zone.height + reach.y;
    stage.searchActors();
    found.sort(start);
    for (let i = start; i < found.count; i++) {
      const actor = found.items[i] as Actor;
      if (zone.awaits(actor) && pathsMeet(actor, track)) this.#meetings.push([actor, zone]);
    }
    found.count = start;
  }
}
