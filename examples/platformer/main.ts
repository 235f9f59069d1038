// A small platformer in a Tiled world of two rooms. game.ts holds the rules; this file joins them to
// the page.

import { platformerControls } from "@sidle/physics/input";
import type { Point, TileMap } from "@sidle/physics/platformer";
import { buildTileMap, type Level, loadTiledWorld } from "@sidle/physics/platformer/levels";
import { EVENING, Game } from "./game.ts";
import { feetOf, floorBeneath, objectsOf } from "./guess.ts";
import { offerOwnLevels, type Play } from "./own_level.ts";
import { attempt, byId, showNotes, showPanel, showText } from "./page.ts";
import { Timeline } from "./rewind.ts";
import { Scenery } from "./scenery.ts";
import { makeSliders } from "./sliders.ts";
import { View } from "./view.ts";

/** What stays the same from one attempt to the next. */
interface Stage {
  rooms: readonly Level[];
  map: TileMap;
  scenery: Scenery;
  isOwn: boolean;
  /** Where the player has moved the start to. */
  start?: Point;
}

const canvas = byId<HTMLCanvasElement>("view"), collision = byId<HTMLInputElement>("collision");
const feel = makeSliders(() => current?.game.setFeel(feel));
const controls = platformerControls({
  parent: byId("screen"),
  buttons: {
    dash: { label: "" },
    shoot: { keys: ["KeyF"], gamepad: [1], label: "Shoot" },
    rewind: { keys: ["KeyQ"], gamepad: [4], label: "Rewind" },
    restart: { keys: ["KeyR"], gamepad: [9], label: "Restart" },
    collision: { keys: ["KeyC"], gamepad: [8] },
  },
});
let current: { stage: Stage; game: Game; view: View; timeline: Timeline } | undefined;
let lastTime = 0;

function begin(stage: Stage): void {
  const game = new Game(stage.rooms, stage.map, stage.start);
  game.setFeel(feel);
  current = {
    stage,
    game,
    view: new View(canvas, game, stage.scenery),
    timeline: new Timeline(game),
  };
  canvas.focus();
}

const play: Play = async (rooms, selectors, find) => {
  const { map, report } = buildTileMap(rooms, selectors);
  const stage = {
    rooms,
    map,
    scenery: await Scenery.load(rooms, find),
    isOwn: selectors !== EVENING,
  };
  begin(stage);
  offerRooms(stage);
  const notes = report.map(({ message, count }) =>
    count > 1 ? `${message} (${count} times)` : message
  );
  const { isComplete, missing } = stage.scenery;
  if (missing.length > 0) {
    notes.push(`Drop these images on the page to see them: ${missing.join(", ")}`);
  }
  if (!isComplete) collision.checked = true;
  showNotes(notes);
  showPanel(false);
};

/** Gives each room with an object of the class "start" or "entrance" a button that starts there. */
function offerRooms(stage: Stage): void {
  const buttons = stage.rooms.flatMap((room) => {
    const entrance = objectsOf([room]).find((object) => /^(start|entrance)$/.test(object.class));
    if (!entrance || stage.rooms.length === 1) return [];
    const onclick = (): void => {
      begin({ ...stage, start: feetOf(entrance) });
      showPanel(false);
    };
    return Object.assign(document.createElement("button"), { textContent: titleOf(room), onclick });
  });
  byId("rooms").replaceChildren(...buttons);
}

function titleOf({ properties, name }: Level): string {
  return String(properties.title ?? name);
}

function showStatus({ hero, controller, progress, allCoins, room }: Game): void {
  const { coins, deaths, seconds, hasWon } = progress, time = `${seconds.toFixed(1)} s`;
  showText("title", titleOf(room));
  showText("coins", `${coins} / ${allCoins}`);
  showText("deaths", String(deaths));
  showText("time", time);
  const score = `${coins} of ${allCoins} coins in ${time}`;
  const again = `Press ${controls.isTouch ? "Restart" : "R"} to play again`;
  showText("banner", hasWon ? `You made it!\n${score}\n${again}` : "");
  const place = `x ${hero.x.toFixed(1)}  y ${hero.y.toFixed(1)}  ${
    controller.move ?? controller.state
  }`;
  showText("readout", collision.checked ? place : "");
}

function frame(time: number): void {
  requestAnimationFrame(frame);
  const delta = Math.min((time - lastTime) / 1000, 0.1), input = controls.read();
  lastTime = time;
  if (current && controls.wasPressed("restart")) begin(current.stage);
  if (controls.wasPressed("collision")) collision.checked = !collision.checked;
  if (!current) return;
  const { game, view, timeline } = current, isRewinding = controls.isDown("rewind");
  if (isRewinding) timeline.rewind(delta);
  else {
    game.controller.setInput(input);
    game.wantsShot ||= controls.isDown("shoot");
    timeline.advance(delta);
  }
  document.body.classList.toggle("rewinding", isRewinding);
  document.body.classList.toggle("touch", controls.isTouch);
  view.draw(delta, collision.checked, controls.isTouch);
  showStatus(game);
}

async function download(path: string): Promise<Blob> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave HTTP ${response.status}`);
  return response.blob();
}

canvas.addEventListener("click", (event) => {
  if (!current?.stage.isOwn) return;
  const start = floorBeneath(current.game.graph, current.view.pointAt(event));
  if (start) begin({ ...current.stage, start });
  showNotes(
    start ? [] : ["There is no safe floor beneath that point, so the start stays where it is."],
  );
});
// The panel keeps its keys from the game. After a click in it they go back; Tab still reaches it.
byId("panel").addEventListener("keydown", (event) => event.stopPropagation());
for (const control of [byId("feel"), collision]) {
  control.addEventListener("click", (event) => event.detail > 0 && canvas.focus());
}
byId("menu").addEventListener("click", () => showPanel(!document.body.classList.contains("menu")));
offerOwnLevels(play);
requestAnimationFrame(frame);
attempt(async () => {
  const name = "evening.world",
    read = async (path: string): Promise<string> => (await download(path)).text();
  await play(await loadTiledWorld(await read(name), { read, name }), EVENING, download);
});
