import type { Actor } from "../actor.ts";
import { post } from "./actor_events.ts";
import { itemOf } from "../item.ts";
import { BoxProbe } from "../../geometry/box_probe.ts";
import { HAZARD } from "../../kinds.ts";
import {
  type Edges,
  isSamePiece,
  type PlacedShape,
  type PlacedShapes,
} from "../../geometry/shape.ts";
import { flushAt } from "../../rect.ts";
import type { WorldState } from "../state.ts";
import { enterZone, leaveZonesBehind } from "./visits.ts";
import type { Zone } from "../zone.ts";

/** A piece on one leg of a move, with the part of the leg after which it is met. */
interface Meeting {
  readonly piece: PlacedShape;
  readonly time: number;
}

/** Finds the hazards, pickups and zones that actors pass, and reports each once for each visit. */
export class Sensor {
  /** Whether there is anything to look for: a zone, or a listener for the other two. */
  isNeeded = false;
  #isHeard = false;
  readonly #probe: BoxProbe = new BoxProbe(this);
  readonly #stage: WorldState;
  readonly #met: Meeting[] = [];
  readonly #trail: number[] = [];

  constructor(stage: WorldState) {
    this.#stage = stage;
  }

  /** Sets `isNeeded`, after listeners or items have come or gone. */
  review(): void {
    const { events, zoneGrid } = this.#stage;
    this.#isHeard = events.has("hazard") || events.has("pickup");
    this.isNeeded = this.#isHeard || zoneGrid.count > 0;
  }

  /** Adds to `shapes` all that can be sensed and whose bounding box touches `area`. */
  gather(area: Edges, _kinds: number, shapes: PlacedShapes): void {
    const stage = this.#stage, { found } = stage, start = found.count;
    if (this.#isHeard) stage.obstacles.gather(area, HAZARD, shapes);
    found.area.left = area.left;
    found.area.top = area.top;
    found.area.right = area.right;
    found.area.bottom = area.bottom;
    if (this.#isHeard) stage.pickupGrid.search(found);
    stage.zoneGrid.search(found);
    found.sort(start);
    for (let i = start; i < found.count; i++) {
      const piece = shapes.add(found.items[i].shapeOf(found.items[i].label.kind));
      piece.x = piece.y = 0;
    }
    found.count = start;
  }

  /** Notes where an actor is about to move from, and has the move record its way. */
  start(actor: Actor): void {
    const { move } = this.#stage;
    this.#probe.place(actor, HAZARD);
    move.trail = this.#trail;
    move.trailLength = 0;
  }

  /** Senses what an actor overlaps where it stands. */
  stay(actor: Actor): void {
    const { move, obstacles } = this.#stage;
    obstacles.subject = actor;
    this.start(actor);
    this.#trail[move.trailLength++] = actor.x;
    this.#trail[move.trailLength++] = actor.y;
    this.follow(actor);
  }

  /** Follows the move that the actor has made since `start`, leg by leg. */
  follow(actor: Actor): void {
    const probe = this.#probe, { near } = probe, met = this.#met, trail = this.#trail;
    const { move } = this.#stage;
    move.trail = undefined;
    for (let leg = 0; leg < move.trailLength; leg += 2) {
      probe.stepX = trail[leg] - probe.x;
      probe.stepY = trail[leg + 1] - probe.y;
      probe.cover();
      for (let i = 0; i < near.count; i++) {
        const piece = near.items[i];
        if (isNew(actor, piece) && probe.meets(piece)) met.push({ piece, time: probe.time });
      }
      if (met.length > 0) {
        for (const meeting of met.splice(0).sort(byTimeThenPlace)) this.#report(actor, meeting);
      }
      probe.x = trail[leg];
      probe.y = trail[leg + 1];
    }
  }

  /** Reports a piece that has run into an actor, unless the actor is already on it. */
  touch(actor: Actor, piece: PlacedShape): void {
    if (isNew(actor, piece)) this.#report(actor, { piece, time: 0 });
  }

  /** Forgets the hazards and pickups that the actor has left. */
  prune(actor: Actor): void {
    this.#probe.place(actor, HAZARD);
    this.#probe.flush = flushAt(actor);
    for (let i = 0; i < actor.sensed.length; i++) {
      const piece = actor.sensed[i], item = itemOf(piece);
      item?.shapeOf(piece.shape.kind);
      if (item?.isRemoved || !this.#probe.overlaps(piece)) {
        actor.sensed = actor.sensed.toSpliced(i--, 1);
      }
    }
  }

  #report(actor: Actor, { piece, time }: Meeting): void {
    const item = itemOf(piece);
    if (item?.role === "zone") {
      const { x, y, stepX, stepY, width, height } = this.#probe;
      leaveZonesBehind(actor, { x: x + stepX * time, y: y + stepY * time, width, height });
      return enterZone(actor, item as Zone);
    }
    const copy = { shape: piece.shape, x: piece.x, y: piece.y, side: 0 };
    actor.sensed = [...actor.sensed, copy];
    post(item?.role === "pickup" ? "pickup" : "hazard", actor, copy);
  }
}

/** Whether an actor has yet to be told of a piece. Zones that move are dealt with after the tick. */
function isNew(actor: Actor, piece: PlacedShape): boolean {
  const zone = itemOf(piece) as Zone | undefined, { sensed } = actor;
  if (zone?.role === "zone") return zone.isStill && zone.awaits(actor);
  for (let i = 0; i < sensed.length; i++) if (isSamePiece(sensed[i], piece)) return false;
  return true;
}

function byTimeThenPlace({ piece: a, time }: Meeting, { piece: b, time: other }: Meeting): number {
  return time - other || a.y + a.shape.top - (b.y + b.shape.top) ||
    a.x + a.shape.left - (b.x + b.shape.left);
}
