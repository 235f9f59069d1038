import type { Deferred } from "../../../core/event_queue.ts";
import { describe, type PlacedShape } from "../../geometry/shape.ts";
import type { Actor } from "../actor.ts";
import { itemOf } from "../item.ts";
import type { PlatformerWorldEvents } from "../types.ts";

/** The events about an actor and a thing that it met, with the field that names that thing. */
export const ACTOR_EVENTS = {
  hazard: "tile",
  pickup: "pickup",
  crush: "solid",
  enter: "zone",
  leave: "zone",
} as const;

/** Such an event, as a snapshot keeps one that waits. */
export interface ActorEvent {
  readonly name: keyof typeof ACTOR_EVENTS;
  readonly actor: Actor;
  readonly piece: PlacedShape;
}

/** An event in the queue, with the test that it must pass when its turn comes. */
export interface WaitingEvent extends ActorEvent {
  isTrue(): boolean;
}

/**
 * Queues an event. It is dropped if something that it names is removed first and, unless it is about
 * a zone, if the actor is teleported.
 */
export function post(name: ActorEvent["name"], actor: Actor, piece: PlacedShape): void {
  const { stage, teleports } = actor, item = itemOf(piece), field = ACTOR_EVENTS[name];
  const event = { actor, [field]: name === "hazard" ? describe(piece) : item };
  const isTrue = (): boolean =>
    !actor.isRemoved && !item?.isRemoved && (field === "zone" || actor.teleports === teleports);
  const call: Deferred = () =>
    isTrue() && stage.events.deliver(name, event as unknown as PlatformerWorldEvents[typeof name]);
  call.posted = [name, { name, actor, piece, isTrue } satisfies WaitingEvent];
  stage.queue.later(call);
}
