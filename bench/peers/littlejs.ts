// LittleJS, headless, in its release build, which has no assertions. Its unit is a tile and its Y
// runs up. Only the physics of its objects is called: none of the rest of its frame is timed.

// @ts-types="littlejsengine"
import * as little from "littlejsengine/dist/littlejs.esm.min.js";
import type { Point, Rect } from "../../platformer/mod.ts";
import {
  type BenchLevel,
  BODY_HEIGHT,
  BODY_WIDTH,
  JUMP_PERIOD,
  JUMP_SPEED,
  RAY_LENGTH,
  ROWS,
  RUN_SPEED,
  type Runners,
  TILE,
} from "../support/platformer_level.ts";

const toLittle = (x: number, y: number): little.Vector2 => little.vec2(x / TILE, ROWS - y / TILE);

/** Sets the level. The engine has one, so call this once. */
export function setLittleLevel({ columns, cells }: BenchLevel): void {
  little.setHeadlessMode(true);
  little.setGravity(little.vec2(0, -0.8 / TILE));
  little.setObjectMaxSpeed(15 / TILE);
  const layer = new little.TileCollisionLayer(little.vec2(0, 0), little.vec2(columns, ROWS));
  cells.forEach((cell, i) =>
    layer.setCollisionData(little.vec2(i % columns, ROWS - 1 - Math.floor(i / columns)), cell)
  );
}

export function littleRunners(boxes: Rect[]): Runners {
  const runners = boxes.map(({ x, y, width, height }, i) => {
    const size = little.vec2(width / TILE, height / TILE);
    const object = new little.EngineObject(toLittle(x + width / 2, y + height / 2), size);
    object.setCollision(false, false, true);
    object.friction = 1;
    object.velocity.x = 1;
    return { object, heading: i % 2 ? 1 : -1 };
  });
  let ticks = 0;
  return {
    tick(): void {
      ticks++;
      for (let i = 0; i < runners.length; i++) {
        const runner = runners[i], { object } = runner;
        if (object.velocity.x === 0) runner.heading = -runner.heading;
        object.velocity.x = runner.heading * RUN_SPEED / TILE;
        if (object.groundObject && (ticks + i) % JUMP_PERIOD === 0) {
          object.velocity.y = JUMP_SPEED / TILE;
        }
        object.updatePhysics();
      }
    },
    positions: () =>
      runners.map(({ object: { pos } }) => ({
        x: pos.x * TILE - BODY_WIDTH / 2,
        y: (ROWS - pos.y) * TILE - BODY_HEIGHT / 2,
      })),
  };
}

/** Converts rays once. The result casts ray `i`, and gives the pixels to its hit or `undefined`. */
export function littleRays(
  rays: { start: Point; direction: Point }[],
): { cast(i: number): unknown; distance(i: number): number | undefined } {
  const normal = little.vec2(0, 0);
  const lines = rays.map(({ start: { x, y }, direction }) => ({
    from: toLittle(x, y),
    to: toLittle(x + direction.x * RAY_LENGTH, y + direction.y * RAY_LENGTH),
  }));
  const cast = (i: number): little.Vector2 | undefined =>
    little.tileCollisionRaycast(lines[i].from, lines[i].to, undefined, normal);
  return { cast, distance: (i) => cast(i) && cast(i)!.distance(lines[i].from) * TILE };
}
