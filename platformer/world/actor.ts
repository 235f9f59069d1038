import { checkPoint2, checkRange } from "../../core/check.ts";
import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import { Contacts } from "../move/contacts.ts";
import { Item, itemOf } from "./item.ts";
import { PhysicsBody } from "../move/physics_body.ts";
import type { Point, Rect } from "../rect.ts";
import { SOLID } from "../kinds.ts";
import { inReadingOrder, TOP } from "../move/move.ts";
import { PlacedShapes } from "../geometry/shape.ts";
import type { KinematicSolid } from "./solid.ts";
import type { Pilot } from "./pilot.ts";
import type { WorldState } from "./state.ts";
import type { TileHit } from "../tile.ts";
import type { PlatformerActor, PlatformerActorOptions } from "./types.ts";

/** What moves an actor in place of plain gravity. */
export interface Driver {
  /** Whether the actor hangs on a ladder. */
  readonly isClimbing: boolean;
  /** Sets the velocity and makes the tick's move. */
  tick(): void;
  /** Forgets any move that was under way. */
  interrupt(): void;
}

const AT_REST: Point = { x: 0, y: 0 };

/** An actor, with all that the world keeps about it. */
export class Actor extends Item implements PlatformerActor {
  readonly body: PhysicsBody;
  readonly contacts: Contacts = new Contacts();
  /** Bits of the faces on which those contacts count as hits. */
  sides = 0;
  /** The hazards and pickups that it has been told of and has not left. */
  readonly sensed: PlacedShapes = new PlacedShapes();
  /** The solids that crushed it and still overlap it. It passes through them. */
  readonly crushers: KinematicSolid[] = [];
  /** The solid that has carried it sideways in this tick. A second one must not do so again. */
  carrier: KinematicSolid | undefined;
  driver: Driver | undefined;
  pilot: Pilot | undefined;
  /** Counts teleports, so that an event can tell that it is out of date. */
  teleports = 0;

  constructor(stage: WorldState, box: Rect, options: PlatformerActorOptions) {
    super("add an actor", stage, box, options, MIN_BODY_SIZE);
    this.body = new PhysicsBody(options);
  }

  get velocity(): Point {
    return this.body.velocity;
  }

  get hits(): TileHit[] {
    return inReadingOrder(this.contacts.toHits(this.sides));
  }

  get riding(): KinematicSolid | null {
    const { items, count } = this.contacts;
    for (let i = 0; i < count && this.body.onGround; i++) {
      const solid = items[i].side === TOP ? itemOf(items[i]) : undefined;
      if (solid && !solid.isRemoved) return solid as KinematicSolid;
    }
    return null;
  }

  teleport(position: Point, velocity: Point = AT_REST): void {
    checkPoint2("teleport", "position", position);
    checkPoint2("teleport", "velocity", velocity);
    this.x = position.x;
    this.y = position.y;
    this.velocity.x = velocity.x;
    this.velocity.y = velocity.y;
    this.teleports++;
    this.crushers.length = 0;
    this.driver?.interrupt();
    this.stage.settle(this);
    this.stage.sensor.prune(this);
    this.arrive();
  }

  resize(width: number, height: number): boolean {
    checkRange("resize", "width", width, MIN_BODY_SIZE);
    checkRange("resize", "height", height, MIN_BODY_SIZE);
    const spareX = this.width - width, spareY = this.height - height, { onGround } = this.body;
    // In the air it may grow downward too. On the ground that would take it through a one-way floor.
    const places = (onGround ? [spareY] : [spareY, 0])
      .flatMap((shiftY) =>
        [spareX / 2, 0, spareX].map((shiftX) => ({
          x: this.x + shiftX,
          y: this.y + shiftY,
          width,
          height,
        }))
      )
      .filter((box) => !this.stage.find(box, SOLID, this));
    const box = places.find((box) => onGround && this.#wouldStand(box)) ?? places[0];
    if (!box) return false;
    this.fromX += box.x - this.x;
    this.fromY += box.y - this.y;
    Object.assign(this, box);
    this.stage.settle(this);
    return true;
  }

  #wouldStand(box: Rect): boolean {
    const { move } = this.stage;
    move.x = move.y = 0;
    this.stage.rehearse(this, { ...box }, this.body.ignoreOneWay);
    return (move.touching & 1 << TOP) > 0;
  }
}
