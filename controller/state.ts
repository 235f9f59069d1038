// The public view of a character. Its vectors are made when they are first read, since most games
// read one or two of the six, and each costs memory and a write in every update.

import { Vector3 } from "../core/three.ts";
import type { Character } from "./character_data.ts";
import type { KinematicState } from "./types.ts";

/** The public vectors of a character that have been read. */
export class Vectors {
  position: Vector3 | null = null;
  velocity: Vector3 | null = null;
  acceleration: Vector3 | null = null;
  feet: Vector3 | null = null;
  groundNormal: Vector3 | null = null;
  groundVelocity: Vector3 | null = null;
}

/** The key of a view's character. A `#private` field could not be read through a `Proxy`. */
const CHARACTER = /* @__PURE__ */ Symbol("character");

function field(read: (character: Character) => unknown): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: { [CHARACTER]: Character }): unknown {
      return read(this[CHARACTER]);
    },
  };
}

function makeVector(character: Character, name: keyof Vectors): Vector3 {
  const vectors = character.vectors ??= new Vectors(), vector = vectors[name] = new Vector3();
  character.write(vectors);
  return vector;
}

function fields(): Record<keyof KinematicState, PropertyDescriptor> {
  return {
    position: field((it) => it.vectors?.position ?? makeVector(it, "position")),
    velocity: field((it) => it.vectors?.velocity ?? makeVector(it, "velocity")),
    acceleration: field((it) => it.vectors?.acceleration ?? makeVector(it, "acceleration")),
    rotation: field((it) => it.rotation),
    isGrounded: field((it) => it.isGrounded),
    isCrouching: field((it) => it.isCrouching),
    isClimbing: field((it) => it.ladder !== null),
    feet: field((it) => it.vectors?.feet ?? makeVector(it, "feet")),
    groundNormal: field((it) => it.vectors?.groundNormal ?? makeVector(it, "groundNormal")),
    groundObstacle: field((it) => it.isGrounded && it.floor ? it.floor.owner.obstacle : null),
    groundVelocity: field((it) => it.vectors?.groundVelocity ?? makeVector(it, "groundVelocity")),
  };
}

const FIELDS = /* @__PURE__ */ fields();

/** Has the consoles of Deno and Node print values in place of `[Getter]`. */
function inspect(this: object): object {
  return { ...this };
}

/** A live view of a character. Its fields are its own, so that a spread and JSON see them. */
export function liveState(character: Character): KinematicState {
  return Object.defineProperties({} as KinematicState, {
    ...FIELDS,
    [CHARACTER]: { value: character },
    [Symbol.for("nodejs.util.inspect.custom")]: { value: inspect },
  });
}
