// Saving and restoring the characters of a world, in memory.

import { type Character, ROW } from "../../controller/character_data.ts";
import type { Characters } from "../../controller/registry.ts";
import type { Settlement } from "../../controller/trips/settling.ts";
import type { Deferred } from "../../core/event_queue.ts";
import type { Body, Part } from "../../grid/body.ts";
import type { PhysicsProfile } from "../../grid/walking/profiles.ts";
import { dropTrips, restoreTrip, type SavedTrip, saveTrip } from "./trips.ts";

/** A character at one moment, but for its row. */
export interface SavedCharacter {
  readonly character: Character;
  readonly serial: number;
  readonly profile: PhysicsProfile;
  readonly wanted: PhysicsProfile | null;
  readonly floor: Part | null;
  readonly ladder: Body | null;
  readonly visits: readonly Body[];
  readonly settled: Settlement | null;
  readonly trip: SavedTrip | null;
  readonly pausedTrip: SavedTrip | null;
  /** Events and `onEnd` calls that wait for its next update. */
  readonly events: readonly Deferred[];
  readonly endings: readonly (() => void)[];
}

/** The live characters at one moment, oldest first. */
export interface SavedCharacters {
  readonly list: readonly SavedCharacter[];
  /** Their rows, in that order. */
  readonly rows: Float64Array;
  readonly entered: number;
}

const NONE: readonly never[] = [];

export function saveCharacters({ live, entered, rows: from }: Characters): SavedCharacters {
  const list: SavedCharacter[] = [], rows = new Float64Array(live.size * ROW);
  let to = 0;
  for (const character of live) {
    const { serial, profile, wanted, floor, ladder, visits, settled, announcer, at } = character;
    for (let i = 0; i < ROW; i++) rows[to++] = from[at + i];
    const events = announcer?.queue.waiting.length ? announcer.queue.waiting.slice() : NONE;
    const endings = announcer?.endings.length ? announcer.endings.slice() : NONE;
    const trip = saveTrip(character.trip), pausedTrip = saveTrip(character.pausedTrip);
    list.push({
      character,
      serial,
      profile,
      wanted,
      floor,
      ladder,
      visits,
      settled,
      trip,
      pausedTrip,
      events,
      endings,
    });
  }
  return { list, rows, entered };
}

export function restoreCharacters(characters: Characters, saved: SavedCharacters): void {
  const { list, rows: from } = saved;
  for (const character of characters.live) dropTrips(character);
  if (!hasOnly(characters, list)) {
    for (const character of characters.live) setAside(character);
    characters.arrange(list.map(({ character }) => character));
  }
  const rows = characters.rows;
  list.forEach((state, index) => {
    const { character, events, endings } = state, { at } = character;
    for (let i = 0; i < ROW; i++) rows[at + i] = from[index * ROW + i];
    character.serial = state.serial;
    character.profile = state.profile;
    character.wanted = state.wanted;
    character.floor = state.floor;
    character.ladder = state.ladder;
    character.visits = state.visits;
    character.settled = state.settled;
    character.show();
    // What was kept says nothing of the changes that this state has yet to meet.
    characters.neighbours.forget(character.seat);
    const { announcer } = character;
    if (!announcer) return;
    announcer.events.isMuted = false;
    refill(announcer.queue.waiting, events);
    refill(announcer.endings, endings);
  });
  for (const { character, trip, pausedTrip } of list) {
    character.trip = restoreTrip(trip);
    character.pausedTrip = restoreTrip(pausedTrip);
  }
  characters.entered = saved.entered;
}

function hasOnly({ live }: Characters, list: readonly SavedCharacter[]): boolean {
  let i = 0;
  for (const character of live) if (character !== list[i++]?.character) return false;
  return i === list.length;
}

/** Leaves a character as `dispose` would, but tells nobody. */
function setAside({ announcer }: Character): void {
  if (!announcer) return;
  announcer.events.isMuted = true;
  announcer.queue.waiting.length = announcer.endings.length = 0;
}

function refill<T>(list: T[], items: readonly T[]): void {
  if (list.length + items.length > 0) list.splice(0, list.length, ...items);
}
