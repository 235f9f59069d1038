// A survivors game. game.ts holds the rules; this file joins them to the page.
// `?at=170` starts that many seconds into the night, and `?engine=rapier` runs the bodies on Rapier.

import type { Point2, RigidbodyEngine } from "@sidle/physics/ecs";
import { rapierEngine } from "@sidle/physics/ecs/rapier";
import { topDownControls } from "@sidle/physics/input";
import { loadTiled } from "@sidle/physics/platformer/levels";
import { Game, NIGHT } from "./game.ts";
import { element, Hud } from "./hud.ts";
import { placeOf } from "./things.ts";
import { View } from "./view.ts";

const canvas = element("view") as HTMLCanvasElement, query = new URLSearchParams(location.search);
const engineName = query.get("engine") === "rapier" ? "rapier" : "planck";
const SAVE = `sidle-survivors-${engineName}`;

async function loadRapier(): Promise<RigidbodyEngine> {
  const { default: RAPIER } = await import("@dimforge/rapier2d-compat");
  await RAPIER.init();
  return rapierEngine(RAPIER);
}

function resume(game: Game): void {
  try {
    const saved = localStorage.getItem(SAVE);
    if (saved) game.resume(Uint8Array.fromBase64(saved));
  } catch (error) {
    console.warn("The saved night cannot be resumed, so a new one starts.", error);
  }
}

/** A stress test is too large to keep, so the night before it stays saved. */
function save(game: Game): void {
  if (game.stress > 0 || game.state === "waiting") return;
  if (game.state === "lost" || game.state === "won") localStorage.removeItem(SAVE);
  else localStorage.setItem(SAVE, game.save().toBase64());
}

async function play(view: View): Promise<void> {
  const garden = await loadTiled(await (await fetch("garden.tmx")).text());
  const engine = engineName === "rapier" ? await loadRapier() : undefined;
  const controls = topDownControls({ parent: canvas.parentElement! }), hud = new Hud(view);
  const start = (seconds: number): Game => {
    const game = new Game(garden, Math.max(0, Math.min(seconds, NIGHT)), engine);
    game.scene.profiling = true;
    view.attach(game);
    return game;
  };
  let game = start(Number(query.get("at")) || 0), mouse: Point2 | undefined, lastTime = 0;
  resume(game);

  const restart = (): void => {
    localStorage.removeItem(SAVE);
    game.scene.dispose();
    game = start(0);
  };
  /** Toward the mouse while it is pressed, and otherwise by the keys, the gamepad or the stick. */
  const direction = (): Point2 => {
    const { directionX, directionY } = controls.read();
    if (!mouse || !game.player.isValid) return { x: directionX, y: directionY };
    const goal = game.camera.screenToWorld(mouse), { x, y } = placeOf(game.player);
    return { x: goal.x - x, y: goal.y - y };
  };
  const frame = (time: number): void => {
    requestAnimationFrame(frame);
    const began = performance.now();
    game.advance(Math.max(0, time - lastTime) / 1000, direction());
    lastTime = time;
    view.draw(game);
    hud.show(game, performance.now() - began);
  };

  const commands = new Map<string, () => void>([
    ["F3", () => view.toggleDebug()],
    ["KeyP", () => game.togglePause()],
    ["Escape", () => game.togglePause()],
    ["KeyR", () => ["paused", "lost", "won"].includes(game.state) && restart()],
    ...[0, 1, 2].map((i): [string, () => void] => [`Digit${i + 1}`, () => game.choose(i)]),
  ]);
  addEventListener("keydown", (event) => {
    const command = commands.get(event.code);
    if (event.ctrlKey || event.metaKey || event.altKey || !command) return;
    event.preventDefault();
    if (!event.repeat) command();
  });
  addEventListener("blur", () => game.state === "playing" && game.togglePause());
  addEventListener("pagehide", () => save(game));
  document.addEventListener("visibilitychange", () => document.hidden && save(game));
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
    canvas.addEventListener(type, ({ buttons, offsetX, offsetY }) => {
      mouse = buttons === 1 && type !== "pointerleave" ? { x: offsetX, y: offsetY } : undefined;
      if (type === "pointerdown" && game.state === "paused") game.togglePause();
    });
  }
  element("stress").addEventListener("click", () => game.startStress("sprites"));
  element("bodies").addEventListener("click", () => game.startStress("bodies"));
  element("again").addEventListener("click", restart);
  requestAnimationFrame(frame);
}

function fail(title: string, text: string): void {
  document.body.dataset.state = "failed";
  element("title").textContent = title;
  element("text").textContent = text;
}

const engineSwitch = Object.assign(element("engine") as HTMLSelectElement, { value: engineName });
engineSwitch.addEventListener("change", () => location.search = `?engine=${engineSwitch.value}`);
if (document.createElement("canvas").getContext("webgl2")) {
  play(new View(canvas)).catch((error) => fail("The game could not start", `${error}`));
} else {
  fail("No WebGL", "This game draws with WebGL 2, which this browser lacks or has turned off.");
}
