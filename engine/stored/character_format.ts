// Characters as the bytes of a snapshot hold them. Times count from the fixing of the level.

import { EVENT_NAMES } from "../../controller/announcer.ts";
import { CharacterController } from "../../controller/character_controller.ts";
import { type Character, ROW, rowLayout } from "../../controller/character_data.ts";
import { characterOf, type Characters } from "../../controller/registry.ts";
import type { Follower } from "../../controller/trips/follower.ts";
import type { CharacterEvents } from "../../controller/types.ts";
import * as is from "../../core/stored/shapes.ts";
import type { Body } from "../../grid/body.ts";
import { fixLevel } from "../../grid/journal.ts";
import type { Obstacle } from "../../grid/types.ts";
import { type PhysicsProfile, PROFILES, resolveProfile } from "../../grid/walking/profiles.ts";
import type { EngineParts } from "../parts.ts";
import { restoreCharacters, type SavedCharacter, type SavedCharacters } from "./characters.ts";
import type { ObstacleName } from "./edits_format.ts";
import { orDamaged } from "./obstacle_format.ts";
import { readTrip, storeTrip, tripShape } from "./trip_format.ts";
import { restoreTrip } from "./trips.ts";

type Posted = readonly [keyof CharacterEvents, { obstacle: Obstacle | null; speed?: number }];

function mapValues<K extends string, A, B>(
  record: Readonly<Record<K, A>>,
  change: (value: A, key: K) => B,
): Record<K, B> {
  const entries = Object.entries<A>(record).map(([key, value]) => [key, change(value, key as K)]);
  return Object.fromEntries(entries);
}

export function characterShape() {
  const { vectors, numbers, clocks, flags } = rowLayout();
  const profile = is.record(is.record(is.finite));
  const name = (value: unknown): ObstacleName =>
    typeof value === "string" ? value : is.integer(0)(value);
  return is.object({
    /** Which one it is: the set-up's count from 0, and later ones follow. */
    serial: is.integer(0),
    solid: is.boolean,
    mask: is.optional(is.integer(-Number.MAX_VALUE, Number.MAX_VALUE)),
    ignore: is.optional(is.array(is.string)),
    profile,
    wantedProfile: is.optional(profile),
    ...mapValues(vectors, ([, size]) => is.array(is.finite, size, size)),
    ...mapValues(numbers, () => is.finite),
    height: is.positive,
    lastDt: is.range(0, 1),
    ...mapValues(clocks, () => is.integer()),
    ...mapValues(flags, () => is.boolean),
    floor: is.optional(is.object({ obstacle: name, part: is.integer(0) })),
    ladder: is.optional(name),
    triggers: is.array(name),
    /** The end of the path that it has arrived by, and where it stood before it was nudged. */
    settled: is.optional(is.object({
      goal: is.object({ x: is.finite, y: is.finite, z: is.finite }),
      home: is.nullable(is.object({ x: is.finite, z: is.finite })),
    })),
    trip: is.optional(tripShape()),
    pausedTrip: is.optional(
      is.where(tripShape(), "at a link", ({ actions, act }) => actions[act]?.link !== undefined),
    ),
    /** Those that wait for its next update. */
    events: is.optional(is.array(is.object({
      name: is.oneOf(EVENT_NAMES),
      obstacle: is.optional(name),
      speed: is.optional(is.finite),
    }))),
  });
}

type StoredCharacter = is.Checked<ReturnType<typeof characterShape>>;

/** The events of a saved character that wait to be delivered. */
export function postedOf({ events }: SavedCharacter): Posted[] {
  return events.flatMap(({ posted }) => posted ? [posted as Posted] : []);
}

/** The characters that bytes have named, so that one which is disposed since can come back. */
const known = /* @__PURE__ */ new WeakMap<Characters, Map<number, WeakRef<Character>>>();

/** Each character's trips when bytes last named it. */
const knownTrips = /* @__PURE__ */ new WeakMap<Character, Follower[]>();

function tripsOf(character: Character): Follower[] {
  const { trip, pausedTrip } = character;
  return [...knownTrips.get(character) ?? [], trip, pausedTrip].filter((each) => each !== null);
}

export function noteCharacters(characters: Characters, { list }: SavedCharacters): void {
  const refs = known.get(characters) ?? new Map<number, WeakRef<Character>>();
  for (const [serial, ref] of refs) if (!ref.deref()) refs.delete(serial);
  for (const { serial, character, trip, pausedTrip } of list) {
    refs.set(serial, new WeakRef(character));
    knownTrips.set(character, [trip, pausedTrip].flatMap((saved) => saved?.trip ?? []));
  }
  known.set(characters, refs);
}

/** Events wait only where someone listens, so a hash is taken without them. */
export function storeCharacters(
  { list, rows }: SavedCharacters,
  start: number,
  nameOf: (obstacle: Obstacle) => ObstacleName,
  hasEvents: boolean,
): StoredCharacter[] {
  const { vectors, numbers, clocks, flags, flagsAt } = rowLayout();
  const places = new Map(list.map(({ character }, i) => [character, i]));
  return list.map((saved, i) => {
    const { character: { filter, isSolid }, floor, ladder, settled, trip, pausedTrip } = saved;
    const row = rows.subarray(i * ROW, (i + 1) * ROW);
    const events = (hasEvents ? postedOf(saved) : []).map(([name, { obstacle, speed }]) => {
      return { name, obstacle: obstacle ? nameOf(obstacle) : undefined, speed };
    });
    return {
      serial: saved.serial,
      solid: isSolid,
      mask: filter.mask,
      ignore: filter.ignore?.filter((name) => typeof name === "string"),
      profile: { ...saved.profile },
      wantedProfile: saved.wanted ? { ...saved.wanted } : undefined,
      ...mapValues(vectors, ([at, size]) => [...row.subarray(at, at + size)]),
      ...mapValues(numbers, (at) => row[at]),
      ...mapValues(clocks, (at) => row[at] - start),
      ...mapValues(flags, (bit) => (row[flagsAt] & bit) !== 0),
      floor: floor
        ? { obstacle: nameOf(floor.owner.obstacle), part: floor.owner.parts.indexOf(floor) }
        : undefined,
      ladder: ladder ? nameOf(ladder.obstacle) : undefined,
      triggers: saved.visits.toSorted((a, b) => a.order - b.order)
        .map(({ obstacle }) => nameOf(obstacle)),
      settled: settled
        ? { ...settled, goal: { x: settled.goal.x, y: settled.goal.y, z: settled.goal.z } }
        : undefined,
      trip: trip ? storeTrip(trip, i, places, start) : undefined,
      pausedTrip: pausedTrip ? storeTrip(pausedTrip, i, places, start) : undefined,
      events: events.length > 0 ? events : undefined,
    };
  });
}

function readRow(stored: StoredCharacter, start: number, row: Float64Array): void {
  const { vectors, numbers, clocks, flags, flagsAt } = rowLayout();
  mapValues(vectors, ([at], name) => row.set(stored[name], at));
  mapValues(numbers, (at, name) => row[at] = stored[name]);
  mapValues(clocks, (at, name) => row[at] = start + stored[name]);
  mapValues(flags, (bit, name) => row[flagsAt] += stored[name] ? bit : 0);
}

/** Reads profiles. Equal ones become one object, which is the built-in one where there is such. */
function profileReader(action: string): (stored: object) => PhysicsProfile {
  const profiles = new Map(Object.values(PROFILES).map((it) => [JSON.stringify(it), it]));
  return (stored) => {
    const profile = orDamaged(action, () => resolveProfile("make a profile", stored));
    const key = JSON.stringify(profile);
    return profiles.get(key) ?? profiles.set(key, profile).get(key)!;
  };
}

/**
 * Checks stored characters and changes nothing. The function that it returns then makes them the
 * world's, and returns the trips that it had to make anew.
 */
export function readCharacters(
  action: string,
  characters: Characters,
  parts: EngineParts,
  stored: StoredCharacter[],
  entered: number,
  bodyOf: (name: ObstacleName) => Body,
): () => [Character, Follower][] {
  const { start } = fixLevel(characters.world), rows = new Float64Array(stored.length * ROW);
  const readProfile = profileReader(action);
  const states = stored.map((each, i) => {
    const { serial, floor, ladder, wantedProfile, events = [] } = each;
    const pieces = floor && bodyOf(floor.obstacle).parts;
    readRow(each, start, rows.subarray(i * ROW));
    return {
      serial,
      profile: readProfile(each.profile),
      wanted: wantedProfile ? readProfile(wantedProfile) : null,
      floor: pieces ? pieces[floor.part] ?? pieces[0] : null,
      ladder: ladder === undefined ? null : bodyOf(ladder),
      visits: each.triggers.map(bodyOf),
      settled: each.settled ?? null,
      trip: null,
      pausedTrip: null,
      events: [],
      endings: [],
      posted: events.map(({ name, obstacle, ...rest }): Posted => {
        return [name, {
          obstacle: obstacle === undefined ? null : bodyOf(obstacle).obstacle,
          ...rest,
        }];
      }),
    };
  });

  return () => {
    const handles = handlesOf(characters);
    const list = states.map((state, i) => {
      const { solid, mask, ignore, soles: [x, y, z] } = stored[i], old = handles.get(state.serial);
      const isAlike = old?.isSolid === solid && old.filter.mask === mask &&
        JSON.stringify(old.filter.ignore) === JSON.stringify(ignore);
      const options = { solid, mask, ignore };
      const character = isAlike
        ? old
        : characterOf(action, new CharacterController(parts.detector, { x, y, z }, options));
      return { ...state, character };
    });
    const all = list.map(({ character }) => character);
    const oldTrips = all.map((character) => tripsOf(character));
    restoreCharacters(characters, { list, rows, entered });
    for (const { character, posted } of list) {
      character.complete();
      for (const [name, event] of posted) character.listeners().events.post(name, event as never);
    }
    const made: [Character, Follower][] = [];
    all.forEach((character, i) => {
      for (const key of ["pausedTrip", "trip"] as const) {
        if (!stored[i][key]) continue;
        const handles = oldTrips[i].filter((trip) => trip !== character.pausedTrip);
        const saved = readTrip(stored[i][key], character, all, handles, parts), { trip } = saved;
        // The `done` that `onLink` was given belongs to one trip, and so needs giving again.
        const needsDone = key === "pausedTrip" && trip.state.linksTaken < saved.state.linksTaken;
        character[key] = restoreTrip(saved);
        if (needsDone) trip.callOnLink();
        if (!handles.includes(trip)) made.push([character, trip]);
      }
    });
    characters.entered = entered;
    return made;
  };
}

/** The character that each serial has stood for in this world. */
function handlesOf(characters: Characters): Map<number, Character> {
  const handles = new Map<number, Character>();
  const disposed = [...known.get(characters)?.values() ?? []].flatMap((ref) => ref.deref() ?? []);
  for (const character of [...disposed, ...characters.live, ...characters.founders!]) {
    handles.set(character.serial, character);
  }
  return handles;
}
