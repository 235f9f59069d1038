// Where each picture lies in the one texture that art.ts paints.

import { atlasFrames, type ComponentValues, type SpriteComponent } from "@sidle/physics/ecs";

/** Cells along each side. */
export const CELLS = 8;

/** The first cell of each picture. A creature has `POSES` cells, and the digits ten. */
export const CELL = {
  hero: 0,
  slime: 4,
  bat: 8,
  ghost: 12,
  toadstool: 16,
  gem: 20,
  heart: 21,
  magnet: 22,
  crate: 23,
  stone: 24,
  mossyStone: 25,
  glow: 26,
  spark: 27,
  moon: 28,
  chip: 29,
  grass: 30,
  flowers: 31,
  digits: 32,
  shell: 42,
  claw: 43,
  leg: 44,
  brazier: 45,
  wisp: 46,
  sun: 47,
  boot: 48,
  hourglass: 49,
  flame: 50,
  barrel: 51,
  flail: 52,
  link: 53,
};

export type Picture = keyof typeof CELL;

export const POSES = 4;

/** Things that stand are ordered by their height on the screen, between these two pairs. */
export const DEPTH = { floor: -300, light: -200, loot: -100, shots: 100, numbers: 200 };

const FRAMES = atlasFrames(CELLS, CELLS);

/** The texture and rectangle of a picture, for a sprite or an emitter. */
export function surface(picture: Picture, pose = 0) {
  return { texture: "atlas", ...FRAMES[CELL[picture] + pose] };
}

/** The values of a square sprite. */
export function look(picture: Picture, size: number, pose = 0): ComponentValues<SpriteComponent> {
  return { ...surface(picture, pose), width: size, height: size };
}

/** The frames of a creature's gait. */
export function gait(picture: Picture) {
  return atlasFrames(CELLS, CELLS, CELL[picture], POSES);
}
