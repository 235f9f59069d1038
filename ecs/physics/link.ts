import type { Entity } from "../kernel/entity.ts";
import type { ColliderPiece } from "../space/pieces.ts";
import { type Frame, MOTIONS, type Solid, solidsOf } from "../space/solid.ts";
import type { Solids } from "../space/solids.ts";
import type { BodyType, BodyWorld } from "./body_world.ts";

/** The links of a scene, by entity id. */
export type Links = readonly (Link | undefined)[];

/** What ties one entity to its body. As a `Frame`, it is where its solids were last placed. */
export class Link implements Frame {
  readonly entity: Entity;
  pieces: readonly ColliderPiece[] = [];
  /** The axes along which the pieces were mirrored, as `flipOf` gives them. */
  flip = 0;
  /** Whether its own shapes have a seam between them, once that has been asked. */
  hasSeams: boolean | undefined;
  /** Metres that it may travel in a step without passing over a sensor. */
  safeTravel = NaN;
  /** Where it began the running step, in metres, if it is being followed. */
  startX = NaN;
  startY = NaN;
  x = NaN;
  y = NaN;
  cosine = NaN;
  sine = NaN;
  readonly #world: BodyWorld;
  readonly #unitsPerMeter: number;
  #solids: Solid[] = [];
  /** The body's type when the solids were made, or undefined while there are none. */
  #type: BodyType | undefined;
  #isIndexed = false;
  #hasMoved = false;

  constructor(entity: Entity, world: BodyWorld) {
    this.entity = entity;
    this.#world = world;
    this.#unitsPerMeter = entity.scene.unitsPerMeter;
  }

  /** Takes new shapes, of which solids are made when they are next needed. */
  reshape(pieces: readonly ColliderPiece[], flip: number): void {
    this.pieces = pieces;
    this.flip = flip;
    this.hasSeams = undefined;
    this.dropSolids();
  }

  dropSolids(): void {
    for (const solid of this.#solids) solid.active = false;
    this.#solids = [];
    this.#type = undefined;
    this.#isIndexed = false;
  }

  /** Its solids, where the body is now, whatever the game has done to it through planck. */
  place(): readonly Solid[] {
    const world = this.#world, { id } = this.entity, units = this.#unitsPerMeter;
    const type = world.isActive(id) ? world.typeOf(id) : undefined;
    if (type !== this.#type) this.#makeSolids(type);
    const frame = world.frameOf(id), x = frame.x * units, y = frame.y * units;
    const { cosine, sine } = frame, solids = this.#solids;
    if (x === this.x && y === this.y && cosine === this.cosine && sine === this.sine) return solids;
    this.x = x;
    this.y = y;
    this.cosine = cosine;
    this.sine = sine;
    this.#hasMoved = true;
    for (let i = 0; i < solids.length; i++) solids[i].place(this);
    return solids;
  }

  /** Places its solids, and tells the scene's index. */
  refresh(index: Solids): void {
    const solids = this.place();
    if (!this.#hasMoved) return;
    for (let i = 0; i < solids.length; i++) {
      if (this.#isIndexed) index.moved(solids[i]);
      else index.add(solids[i]);
    }
    this.#isIndexed = true;
    this.#hasMoved = false;
  }

  #makeSolids(type: BodyType | undefined): void {
    this.dropSolids();
    if (!type) return;
    this.#type = type;
    this.x = NaN;
    for (const piece of this.pieces) {
      for (const solid of solidsOf(this.entity, piece)) {
        solid.firmness = MOTIONS.indexOf(type);
        this.#solids.push(solid);
      }
    }
  }
}
