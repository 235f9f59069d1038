import { TICK } from "../../../core/fixed_clock.ts";
import type { ColliderPiece } from "../../space/pieces.ts";
import type { BodyHost } from "../body_world.ts";
import type { RawCollider, RawWorld } from "./api.ts";
import type { RapierBody } from "./body.ts";
import { RapierContacts } from "./contacts.ts";
import type { RapierJoint } from "./joints.ts";
import { shapeCount } from "./shapes.ts";

function doNothing(): void {}

/** One of Rapier's worlds, with all that refers into it. A restore replaces it as a whole. */
export class RapierContents {
  readonly world: RawWorld;
  readonly contacts: RapierContacts;
  /** By id. */
  readonly bodies: (RapierBody | undefined)[] = [];
  readonly joints = new Map<number, RapierJoint>();

  constructor(world: RawWorld, host: BodyHost) {
    this.world = world;
    this.contacts = new RapierContacts(world, host);
    world.timestep = TICK;
    // Rapier 0.21 walks every body and collider after each step, and every collider on each removal
    // of a body, to find those that soft bodies have made or dropped. A scene has no soft bodies.
    world.mapNewSoftBodies = world.colliders.unmapRemovedColliders = doNothing;
  }

  addBody(body: RapierBody): RapierBody {
    while (this.bodies.length < body.id) this.bodies.push(undefined);
    return this.bodies[body.id] = body;
  }

  /** Notes the colliders that a piece has in Rapier, which `colliderAt` gives in turn. */
  addShapes(body: RapierBody, piece: ColliderPiece, colliderAt: (i: number) => RawCollider): void {
    for (let i = 0, count = shapeCount(piece); i < count; i++) {
      const raw = colliderAt(i);
      const shape = { body, index: body.shapes.length, raw, part: piece.part, touches: [] };
      body.shapes.push(shape);
      this.contacts.shapes.add(shape);
    }
  }
}
