import type { Point2 } from "../transform/transform.ts";
import type { Entity } from "../kernel/entity.ts";
import type { ColliderPiece } from "../space/pieces.ts";
import { type Frame, MOTIONS, type Solid, solidsOf } from "../space/solid.ts";
import type { Solids } from "../space/solids.ts";
import type { Body } from "./planck/planck.ts";

/** What ties one entity to its body. As a `Frame`, it is where its solids were last placed. */
export class Link implements Frame {
  readonly entity: Entity;
  readonly body: Body;
  /** planck's own vectors, which it updates in place. Holding them saves a miss in the cache. */
  readonly position: Readonly<Point2>;
  readonly velocity: Readonly<Point2>;
  x = NaN;
  y = NaN;
  cosine = NaN;
  sine = NaN;
  #pieces: readonly ColliderPiece[] = [];
  #solids: Solid[] = [];
  /** The body's type when the solids were made, or undefined while there are none. */
  #type: ReturnType<Body["getType"]> | undefined;

  constructor(entity: Entity, body: Body) {
    this.entity = entity;
    this.body = body;
    this.position = body.getPosition();
    this.velocity = body.getLinearVelocity();
  }

  /** Takes new shapes, of which the next `refresh` makes solids. */
  reshape(pieces: readonly ColliderPiece[]): void {
    this.#pieces = pieces;
    this.dropSolids();
  }

  dropSolids(): void {
    for (const solid of this.#solids) solid.active = false;
    this.#solids = [];
    this.#type = undefined;
  }

  /** Follows the body, whatever the game has done to it through planck. */
  refresh(index: Solids, unitsPerMeter: number): void {
    const { body } = this, type = body.isActive() ? body.getType() : undefined;
    if (type !== this.#type) this.#makeSolids(index, type);
    const { p, q } = body.getTransform(), x = p.x * unitsPerMeter, y = p.y * unitsPerMeter;
    if (x === this.x && y === this.y && q.c === this.cosine && q.s === this.sine) return;
    this.x = x;
    this.y = y;
    this.cosine = q.c;
    this.sine = q.s;
    const solids = this.#solids;
    for (let i = 0; i < solids.length; i++) {
      solids[i].place(this);
      index.moved(solids[i]);
    }
  }

  #makeSolids(index: Solids, type: ReturnType<Body["getType"]> | undefined): void {
    this.dropSolids();
    if (!type) return;
    this.#type = type;
    this.x = NaN;
    for (const piece of this.#pieces) {
      for (const solid of solidsOf(this.entity, piece)) {
        solid.firmness = MOTIONS.indexOf(type);
        this.#solids.push(solid);
        index.add(solid);
      }
    }
  }
}
