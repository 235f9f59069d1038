// The hero's picture: a few rectangles, posed by the controller's state.

import type { Game } from "./game.ts";

const FUR = "#f2884b", SHADE = "#c75a44", CREAM = "#fff6e0", INK = "#382a3f", SCARF = "#4fd0d6";

/** Draws the hero. `squash` is from 0 to 1, and `time` is in seconds. */
export function drawHero(
  pen: CanvasRenderingContext2D,
  game: Game,
  squash: number,
  time: number,
): void {
  const { hero, controller: { state, facing }, scale } = game;
  const isInAir = state === "jump" || state === "fall";
  const stretch = isInAir ? Math.min(Math.abs(hero.velocity.y) / scale / 30, 0.18) : -0.3 * squash;
  const stride = state === "run"
    ? Math.sin(time * 22)
    : state === "climb"
    ? Math.sin(hero.y / scale / 3)
    : 0;
  const step = isInAir ? 1 : Math.round(stride * 2);
  const bob = state === "idle" ? Math.round(Math.sin(time * 4) / 2 + 0.5) : 0;
  const wag = Math.round(Math.sin(time * (state === "idle" ? 3 : 14)));
  const blink = time % 3 < 0.12 ? 1 : 0;
  const part = (colour: string, x: number, y: number, width: number, height: number): void => {
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
  };

  pen.save();
  pen.translate(hero.drawPosition.x + hero.width / 2, hero.drawPosition.y + hero.height);
  pen.scale(facing * scale * (1 - stretch), scale * (1 + stretch));
  part(INK, -3 + step, -2, 2, 2);
  part(INK, 1 - step, -2, 2, 2);
  part(SHADE, -8, -6 + wag, 5, 3);
  part(CREAM, -10, -7 + wag, 3, 3);
  part(FUR, -4, -7, 8, 5);
  part(CREAM, 0, -6, 3, 4);
  pen.translate(0, bob);
  for (const x of [-5, 2]) {
    part(INK, x, -17, 2, 1);
    part(SHADE, x, -16, 3, 2);
  }
  part(FUR, -5, -14, 10, 7);
  part(CREAM, -1, -9, 7, 2);
  part(INK, 5, -10, 2, 1);
  for (const x of [0, 3]) part(INK, x, -12 + blink, 1, 2 - blink);
  part(SCARF, -5, -7, 9, 1);
  part(SCARF, -7, -8 - wag, 3, 2);
  pen.restore();
}
