// Rapier's own snapshot, with the tables that tie what is in it to a scene.

import { type ColliderPiece, safeTravelOf } from "../../space/pieces.ts";
import type { BodyHost, JointSpec, OpenImage, RestoredBody, WorldImage } from "../body_world.ts";
import type { CollisionPair } from "../collisions.ts";
import type { RapierApi } from "./api.ts";
import { RapierBody } from "./body.ts";
import { RapierContents } from "./contents.ts";
import { RapierJoint } from "./joints.ts";
import { shapeCount } from "./shapes.ts";

/** The numbers that an image holds for each touch. */
const TOUCH_SIZE = 5;

/** Stands for each shape of a body whose collider has changed since its shapes were made. */
const UNKNOWN_PIECE = { kind: "circle", points: [], part: {} } as unknown as ColliderPiece;

function buildOf(rapier: RapierApi): string {
  return `Rapier 2D ${rapier.version()}`;
}

export function saveImage(
  rapier: RapierApi,
  { world, contacts, bodies, joints }: RapierContents,
  bodyIds: Int32Array,
  jointIds: Int32Array,
): WorldImage {
  const touches = new Int32Array(TOUCH_SIZE * contacts.touchCount);
  let at = 0;
  for (const shape of contacts.shapes.list()) {
    for (const { a, b, pair } of shape.touches) {
      if (a !== shape) continue;
      touches[at++] = a.body.id;
      touches[at++] = a.index;
      touches[at++] = b.body.id;
      touches[at++] = b.index;
      touches[at++] = pair.place;
    }
  }
  return {
    build: buildOf(rapier),
    bytes: world.takeSnapshot(),
    bodyHandles: new Float64Array(bodyIds).map((id) => bodies[id]!.raw.handle),
    jointHandles: new Float64Array(jointIds).map((id) => joints.get(id)!.raw.handle),
    touches,
  };
}

/** `install` is given the contents when the image is adopted. */
export function openImage(
  rapier: RapierApi,
  host: BodyHost,
  image: WorldImage,
  install: (contents: RapierContents) => void,
): OpenImage | undefined {
  const world = image.build === buildOf(rapier) && rapier.World.restoreSnapshot(image.bytes);
  if (!world) return undefined;
  return {
    adopt(bodies, joints, pairs) {
      const contents = new RapierContents(world, host);
      const fits = tieBodies(contents, image, bodies, host.unitsPerMeter) &&
        tieJoints(contents, image, joints) &&
        tieTouches(contents, image, pairs);
      if (fits) install(contents);
      else world.free();
      return fits;
    },
  };
}

/** Whether some handles name each thing of a kind in a world, once. */
function areAll(handles: Float64Array, count: number, set: { len(): number }): boolean {
  if (handles.length !== count || count !== set.len()) return false;
  return handles.slice().sort().every((handle, i, sorted) => handle !== sorted[i + 1]);
}

function tieBodies(
  contents: RapierContents,
  { bodyHandles }: WorldImage,
  bodies: readonly RestoredBody[],
  unitsPerMeter: number,
): boolean {
  const { world } = contents;
  if (!areAll(bodyHandles, bodies.length, world.bodies)) return false;
  return bodies.every((wanted, i) => {
    const raw = world.getRigidBody(bodyHandles[i]);
    if (raw?.handle !== bodyHandles[i]) return false;
    const body = contents.addBody(new RapierBody(wanted.id, raw)), count = raw.numColliders();
    const pieces = wanted.pieces ?? Array<ColliderPiece>(count).fill(UNKNOWN_PIECE);
    body.assume(wanted);
    body.safeTravel = safeTravelOf(pieces, unitsPerMeter);
    if (count !== pieces.reduce((sum, it) => sum + shapeCount(it), 0)) return false;
    const nextCollider = () => raw.collider(body.shapes.length);
    for (const piece of pieces) contents.addShapes(body, piece, nextCollider);
    return true;
  });
}

function tieJoints(
  { world, bodies, joints }: RapierContents,
  { jointHandles }: WorldImage,
  specs: ReadonlyMap<number, JointSpec>,
): boolean {
  if (!areAll(jointHandles, specs.size, world.impulseJoints)) return false;
  return [...specs].every(([id, spec], i) => {
    const raw = world.getImpulseJoint(jointHandles[i]);
    if (raw?.handle !== jointHandles[i]) return false;
    joints.set(id, new RapierJoint(raw, bodies[spec.idA]!, bodies[spec.idB]!, spec));
    return "setLimits" in raw === (spec.type === "hinge" || spec.type === "slider");
  });
}

function tieTouches(
  { bodies, contacts }: RapierContents,
  { touches }: WorldImage,
  pairs: readonly CollisionPair[],
): boolean {
  for (let at = 0; at < touches.length; at += TOUCH_SIZE) {
    const a = bodies[touches[at]]?.shapes[touches[at + 1]], pair = pairs[touches[at + 4]];
    const b = bodies[touches[at + 2]]?.shapes[touches[at + 3]];
    if (!a || !b || a === b || !pair) return false;
    contacts.add({ a, b, pair });
  }
  return true;
}
