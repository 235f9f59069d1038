import {
  CharacterController,
  type CharacterEvents,
  type CharacterInput,
  type CharacterOptions,
} from "../../controller/mod.ts";
import type { GridConfig, Obstacle } from "../../grid/mod.ts";
import { BoxHitbox, RampHitbox } from "../../hitboxes/mod.ts";
import { worldWith } from "../grid/support.ts";
import { heightOf, planDistance, type Point, type Solid } from "../hitboxes/brute_force.ts";
import { at } from "../hitboxes/solids.ts";

export { at };

export const FRAME = 1 / 60;
export const GAP = 1e-3;
export const RIGHT: CharacterInput = { right: true };

type Span = [from: number, to: number];

/** An aligned box, by its extent on each axis. */
export function block(
  id: string,
  x: Span,
  y: Span,
  z: Span,
  more: Partial<Obstacle> = {},
): Obstacle {
  const center = at((x[0] + x[1]) / 2, (y[0] + y[1]) / 2, (z[0] + z[1]) / 2);
  const hitbox = new BoxHitbox({ center, size: [x[1] - x[0], y[1] - y[0], z[1] - z[0]] });
  return { id, type: "static", hitbox, ...more };
}

/** A ramp 20 m wide that rises from the floor at `x[0]` to `rise` at `x[1]`, on either side. */
export function ramp(id: string, [foot, crest]: Span, rise: number): Obstacle {
  const hitbox = new RampHitbox({
    center: at((foot + crest) / 2, rise / 2, 0),
    size: [Math.abs(crest - foot), rise, 20],
    rotation: crest > foot ? 0 : Math.PI,
  });
  return { id, type: "static", hitbox };
}

export function tanDegrees(degrees: number): number {
  return Math.tan(degrees * Math.PI / 180);
}

/** A world with one character, whose `soles` are given, and a log of its events. */
export function stage(
  obstacles: Obstacle[] = [],
  soles: Point = at(0, 0, 0),
  options: CharacterOptions & GridConfig = {},
) {
  const { groundY, worldBounds, cellSize } = options;
  const { grid, detector } = worldWith(obstacles, { groundY, worldBounds, cellSize });
  const add = (soles: Point, options: CharacterOptions = {}) => {
    const character = new CharacterController(detector, soles, options);
    character.setPosition({ ...soles, y: soles.y + character.profile.character.radius });
    return character;
  };
  const { profile, solid, mask, ignore } = options;
  const player = add(soles, { profile, solid, mask, ignore }),
    state = player.getState(),
    events: string[] = [];
  const names: (keyof CharacterEvents)[] = ["triggerEnter", "triggerExit", "jump", "land", "crush"];
  for (const name of names) {
    player.on(name, ({ obstacle }) => events.push(obstacle ? `${name} ${obstacle.id}` : name));
  }
  /** Holds an input for some seconds. `before` and `after` get the time at the end of each frame. */
  const run = (
    input: CharacterInput,
    seconds: number,
    { dt = FRAME, before, after }: {
      dt?: number;
      before?: (time: number) => void;
      after?: (time: number) => void;
    } = {},
  ) => {
    for (let frame = 1; frame <= Math.round(seconds / dt); frame++) {
      before?.(frame * dt);
      player.update(input, dt);
      after?.(frame * dt);
    }
  };
  const height = () => state.position.y - player.profile.character.radius;
  return { grid, detector, player, state, events, run, add, height };
}

/** How deep a character is in a solid, by plain geometry; zero or less when it is outside. */
export function depthIn(solid: Solid, character: CharacterController): number {
  const { position, isCrouching } = character.getState(),
    { radius, height } = character.profile.character;
  const soles = position.y - radius, head = soles + (isCrouching ? height / 2 : height);
  const half = heightOf(solid) / 2;
  const vertical = Math.min(solid.center.y + half - soles, head - (solid.center.y - half));
  return Math.min(vertical, radius - planDistance(solid, position, soles + 1e-5));
}
