// A survivors game. game.ts holds the rules; this file joins them to the page.
// `?at=170` starts that many seconds into the night.

import type { Point2 } from "@sidle/physics/ecs";
import { Game, NIGHT } from "./game.ts";
import { element, Hud } from "./hud.ts";
import { placeOf } from "./things.ts";
import { View } from "./view.ts";

const canvas = element("view") as HTMLCanvasElement, view = new View(canvas), hud = new Hud(view);
const held = new Set<string>();
let pointer: Point2 | undefined, lastTime = 0;
let game = start(Number(new URLSearchParams(location.search).get("at")) || 0);

const MOVES = [["KeyD", "ArrowRight"], ["KeyA", "ArrowLeft"], ["KeyW", "ArrowUp"], [
  "KeyS",
  "ArrowDown",
]];
const COMMANDS = new Map<string, () => void>([
  ["F3", () => view.toggleDebug()],
  ["KeyP", () => game.togglePause()],
  ["Escape", () => game.togglePause()],
  ["KeyR", () => (game.state === "lost" || game.state === "won") && restart()],
  ...[0, 1, 2].map((i): [string, () => void] => [`Digit${i + 1}`, () => game.choose(i)]),
]);

function start(seconds: number): Game {
  const game = new Game(Math.max(0, Math.min(seconds, NIGHT)));
  game.scene.profiling = true;
  view.attach(game);
  return game;
}

function restart(): void {
  game.scene.dispose();
  game = start(0);
}

/** Toward the pointer while it is pressed, and otherwise by the keys. */
function direction(): Point2 {
  if (pointer && game.player.isValid) {
    const goal = game.camera.screenToWorld(pointer), { x, y } = placeOf(game.player);
    return { x: goal.x - x, y: goal.y - y };
  }
  const [right, left, up, down] = MOVES.map((keys) => Number(keys.some((key) => held.has(key))));
  return { x: right - left, y: up - down };
}

function frame(time: number): void {
  requestAnimationFrame(frame);
  const began = performance.now();
  game.advance(Math.max(0, time - lastTime) / 1000, direction());
  lastTime = time;
  view.draw(game);
  hud.show(game, performance.now() - began);
}

addEventListener("keydown", (event) => {
  const command = COMMANDS.get(event.code), isMove = MOVES.flat().includes(event.code);
  if (event.ctrlKey || event.metaKey || event.altKey || !(command || isMove)) return;
  event.preventDefault();
  held.add(event.code);
  if (!event.repeat) command?.();
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => {
  held.clear();
  if (game.state === "playing") game.togglePause();
});
for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
  canvas.addEventListener(type, ({ buttons, offsetX, offsetY }) => {
    pointer = buttons === 1 && type !== "pointerleave" ? { x: offsetX, y: offsetY } : undefined;
    if (type === "pointerdown" && game.state === "paused") game.togglePause();
  });
}
element("stress").addEventListener("click", () => game.startStress());
element("again").addEventListener("click", restart);
requestAnimationFrame(frame);
