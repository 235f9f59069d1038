// A small platformer on a Tiled level. game.ts holds the rules; this file joins them to the page.

import type { TileMap } from "@sidle/physics/platformer";
import { buildTileMap, type Level, loadTiled } from "@sidle/physics/platformer/levels";
import { Game, HILLS } from "./game.ts";
import { type Held, watchInput } from "./input.ts";
import { offerOwnLevels, type Play } from "./own_level.ts";
import { attempt, byId, showNotes, showText } from "./page.ts";
import { Scenery } from "./scenery.ts";
import { makeSliders } from "./sliders.ts";
import { View } from "./view.ts";

const canvas = byId<HTMLCanvasElement>("view"), collision = byId<HTMLInputElement>("collision");
const feel = makeSliders(() => current?.game.setFeel(feel));
let current: { game: Game; view: View; scenery: Scenery } | undefined;
let isOwnLevel = false, wasHeld: Held | undefined, lastTime = 0;

function start(level: Level, map: TileMap, scenery: Scenery): void {
  const game = new Game(level, map);
  game.setFeel(feel);
  current = { game, scenery, view: new View(canvas, game, scenery) };
  showText("title", String(level.properties.title ?? level.name));
  canvas.focus();
}

const play: Play = async (level, selectors, find) => {
  const { map, report } = buildTileMap(level, selectors);
  const scenery = await Scenery.load(level, find);
  const notes = report.map(({ message, count }) =>
    count > 1 ? `${message} (${count} times)` : message
  );
  if (!scenery.isComplete) {
    notes.push("Some tile images are missing, so the collision view is on.");
    collision.checked = true;
  }
  showNotes(notes);
  isOwnLevel = selectors !== HILLS;
  start(level, map, scenery);
};

const pollInput = watchInput((held) => {
  if (!current) return;
  const { game, scenery } = current;
  game.controller.setInput(held);
  if (held.restart && !wasHeld?.restart) start(game.level, game.map, scenery);
  if (held.collision && !wasHeld?.collision) collision.checked = !collision.checked;
  wasHeld = held;
});

function showStatus({ hero, controller, coins, allCoins, deaths, seconds, hasWon }: Game): void {
  const time = `${seconds.toFixed(1)} s`;
  showText("coins", `${coins} / ${allCoins}`);
  showText("deaths", String(deaths));
  showText("time", time);
  const score = `${coins} of ${allCoins} coins in ${time}`;
  showText("banner", hasWon ? `You made it!\n${score}\nPress R to play again` : "");
  const place = `x ${hero.x.toFixed(1)}  y ${hero.y.toFixed(1)}  ${controller.state}`;
  showText("readout", collision.checked ? place : "");
}

function frame(time: number): void {
  requestAnimationFrame(frame);
  const delta = Math.min((time - lastTime) / 1000, 0.1);
  lastTime = time;
  if (!current) return;
  pollInput();
  current.game.world.update(delta);
  current.view.draw(delta, collision.checked);
  showStatus(current.game);
}

async function download(path: string): Promise<Blob> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave HTTP ${response.status}`);
  return response.blob();
}

canvas.addEventListener("click", (event) => {
  if (!current || !isOwnLevel) return;
  current.game.home = current.view.pointAt(event);
  current.game.respawn();
});
// After a click in the panel the keys go back to the game. Tab still reaches the panel.
for (const control of [byId("feel"), collision]) {
  control.addEventListener("click", (event) => event.detail > 0 && canvas.focus());
}
offerOwnLevels(play);
requestAnimationFrame(frame);
attempt(async () => {
  const read = async (path: string): Promise<string> => (await download(path)).text();
  await play(
    await loadTiled(await read("hills.tmx"), { read, name: "hills.tmx" }),
    HILLS,
    download,
  );
});
