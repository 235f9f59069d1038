// The changes to a level, as the bytes of a snapshot hold them. Times count from the level's fixing.

import { show } from "../../core/check.ts";
import { hashTree, refuseDamaged, type UserValues } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import type { Body } from "../../grid/body.ts";
import { type BodyState, type Edits, fixLevel } from "../../grid/journal.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { World } from "../../grid/world.ts";
import { geometryOf, type HitboxShape } from "../../hitboxes/shape.ts";
import { differences, isSameBody, isSamePose, type SavedEdits } from "./edits.ts";
import { digestOf } from "./hitbox_format.ts";
import {
  makePose,
  type ObstacleReader,
  obstacleShape,
  type ObstacleWriter,
  poseShape,
  storePose,
} from "./obstacle_format.ts";

/** An obstacle that has left the world, and that a character or a waiting event still names. */
export interface Departed {
  readonly hitbox: HitboxShape;
  readonly order: number;
}

/** An obstacle as a character names it: the id of one in the world, or a place among the departed. */
export type ObstacleName = string | number;

export function editsShape() {
  const time = is.integer();
  const body = {
    id: is.string,
    /** Without this, it is the level's own obstacle. */
    obstacle: is.optional(obstacleShape()),
    /** When it was added. Without this, it has the place of the level's in the order of adding. */
    order: is.optional(time),
  };
  return is.object({
    clock: is.integer(0),
    feltAt: time,
    removed: is.array(is.string),
    changed: is.array(is.object({
      ...body,
      pose: poseShape(),
      previousPose: poseShape(),
      movedAt: time,
      teleportedAt: time,
    })),
    departed: is.array(is.object(body)),
    groups: is.array(is.object({ name: is.string, pose: is.optional(poseShape()) })),
  });
}

type StoredEdits = is.Checked<ReturnType<typeof editsShape>>;
type StoredBody = StoredEdits["departed"][number];

const levelHashes = /* @__PURE__ */ new WeakMap<Edits, string>();

/** What tells a world's level from another. It leaves out labels, and must never change. */
export function levelHash(world: World): string {
  const edits = fixLevel(world);
  if (!levelHashes.has(edits)) {
    const { originals } = edits.bodies;
    const untouched = [...world.bodies.values()].filter(({ id }) => !originals.has(id));
    const level = [...untouched.map((body) => ({ body, pose: body.pose })), ...originals.values()]
      .filter((state) => state !== undefined)
      .sort((a, b) => a.body.order - b.body.order)
      .map(({ body, pose }) => {
        const { id, thing, layers, mass, isDoor, isClimbable, obstacle } = body;
        const { type, cost = 1, interactionDistance, hitbox } = obstacle;
        const fields = [type, layers, mass, isDoor, isClimbable, cost, interactionDistance];
        return [id, thing, fields, digestOf(hitbox), storePose(pose).map((value) => value + 0)];
      });
    levelHashes.set(edits, hashTree([world.groundY, level]));
  }
  return levelHashes.get(edits)!;
}

/** The level's body of an id, if it had one. */
function originalOf(world: World, id: string): Body | undefined {
  const { originals } = fixLevel(world).bodies;
  return originals.has(id) ? originals.get(id)?.body : world.bodies.get(id);
}

export function storeEdits(
  world: World,
  saved: SavedEdits,
  departed: ReadonlyMap<Obstacle, Departed>,
  writer: ObstacleWriter,
): StoredEdits {
  const { start, bodies, groups } = fixLevel(world);
  const storeBody = (
    obstacle: Obstacle,
    hitbox: HitboxShape,
    order: number,
    addedAt: Body["pose"],
  ) => {
    const { id } = obstacle, original = originalOf(world, id);
    if (obstacle === original?.obstacle) return { id };
    const stored = writer.write(obstacle, hitbox, addedAt, original);
    return { id, obstacle: stored, order: order > start ? order - start : undefined };
  };
  const changes = differences(bodies, saved.bodies, isSameBody);
  return {
    clock: saved.clock - start,
    feltAt: saved.feltAt - start,
    removed: changes.filter(([, state]) => !state).map(([id]) => id),
    changed: changes.flatMap(([, state]) => state ?? []).map(({ body, ...state }) => ({
      ...storeBody(body.obstacle, body.obstacle.hitbox, body.order, body.geometry.pose),
      pose: storePose(state.pose),
      previousPose: storePose(state.previous),
      movedAt: state.movedAt - start,
      teleportedAt: state.teleportedAt - start,
    })),
    departed: Array.from(departed, ([obstacle, { hitbox, order }]) => {
      return storeBody(obstacle, hitbox, order, geometryOf("store", "hitbox", hitbox).pose);
    }),
    groups: differences(groups, saved.groups, isSamePose)
      .map(([name, pose]) => ({ name, pose: pose && storePose(pose) })),
  };
}

/** Stored edits in a world's own terms, and the body that each of their names will stand for. */
export function readEdits(
  action: string,
  world: World,
  stored: StoredEdits,
  reader: ObstacleReader,
  values: UserValues,
): [edits: SavedEdits, bodyOf: (name: ObstacleName) => Body] {
  const { start } = fixLevel(world), bodies = new Map<string, BodyState | undefined>();
  const readBody = ({ id, obstacle, order }: StoredBody): Body => {
    const original = originalOf(world, id);
    if (!obstacle) return original ?? refuseDamaged(action, `the level has no ${show(id)}`);
    const body = reader.read({ ...obstacle, id }, original);
    body.order = order === undefined ? original?.order ?? start : start + order;
    return body;
  };
  for (const id of stored.removed) bodies.set(id, undefined);
  for (const entry of stored.changed) {
    const made = readBody(entry), present = world.bodies.get(entry.id);
    const keepsHandle = present && present !== originalOf(world, entry.id) &&
      areAlike(present, made, values);
    bodies.set(entry.id, {
      body: keepsHandle ? present : made,
      pose: makePose(entry.pose),
      previous: makePose(entry.previousPose),
      movedAt: start + entry.movedAt,
      teleportedAt: start + entry.teleportedAt,
    });
  }
  const departed = stored.departed.map(readBody);
  const groups = new Map(stored.groups.map(({ name, pose }) => [name, pose && makePose(pose)]));
  const bodyOf = (name: ObstacleName): Body | undefined => {
    if (typeof name === "number") return departed[name];
    return bodies.has(name) ? bodies.get(name)?.body : originalOf(world, name);
  };
  return [{
    bodies: { settled: new Map(), recent: bodies },
    groups: { settled: new Map(), recent: groups },
    clock: start + stored.clock,
    feltAt: start + stored.feltAt,
  }, (name) => bodyOf(name) ?? refuseDamaged(action, `there is no obstacle ${show(name)}`)];
}

/** Whether a body in the world can stand for one just read, so that its handle goes on working. */
function areAlike(present: Body, made: Body, values: UserValues): boolean {
  if (present.order !== made.order || !isSamePose(present.geometry.pose, made.geometry.pose)) {
    return false;
  }
  const describe = ({ obstacle: { hitbox, ...fields } }: Body): string =>
    hashTree([digestOf(hitbox), values.store(fields, "an obstacle", "fields")]);
  try {
    return describe(present) === describe(made);
  } catch {
    // It holds a value that bytes cannot, so it is not the one in them.
    return false;
  }
}
