// Everything that the page shows over the canvas.

import {
  BulletComponent,
  CrowdAgentComponent,
  ParticleSystem,
  RigidbodyComponent,
  SpriteComponent,
  XPGemComponent,
} from "@sidle/physics/ecs";
import { CELL_SIZE } from "./art.ts";
import { CELL, CELLS } from "./atlas.ts";
import { type Game, NIGHT } from "./game.ts";
import { type Upgrade, UPGRADES, xpToLeave } from "./upgrades.ts";
import type { View } from "./view.ts";

/** Milliseconds over which the panel's times are averaged. */
const PANEL_INTERVAL = 500;

export const element = (id: string): HTMLElement => document.getElementById(id)!;

function make(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function write(id: string, text: string | number): void {
  if (element(id).textContent !== String(text)) element(id).textContent = String(text);
}

function fill(id: string, part: number): void {
  element(id).style.setProperty("--part", String(Math.min(1, part)));
}

function list(id: string, rows: [name: string, value: string][]): void {
  element(id).replaceChildren(
    ...rows.flatMap(([name, value]) => [make("dt", name), make("dd", value)]),
  );
}

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function messageOf({ state, seconds, level, kills }: Game): [title: string, text: string] {
  const score = `Level ${level}, ${kills} slain.`;
  if (state === "waiting") {
    return [
      "Last Lantern",
      "Hold out until dawn. Move with WASD, the arrows, the stick or the pointer; your weapons aim themselves.",
    ];
  }
  if (state === "lost") return ["The lantern is out", `You lasted ${clock(seconds)}. ${score}`];
  if (state === "won") return ["Dawn!", `You kept the light burning. ${score}`];
  return state === "paused"
    ? ["Paused", "Press P or tap the garden to go on."]
    : [`Level ${level}`, "Choose a gift."];
}

export class Hud {
  readonly #view: View;
  readonly #times = new Map<string, number>();
  #frames = 0;
  #since = -Infinity;
  #shown = "";

  constructor(view: View) {
    this.#view = view;
  }

  /** `spent` is the milliseconds that this frame's update and drawing took. */
  show(game: Game, spent: number): void {
    write("clock", clock(Math.ceil(NIGHT - game.seconds)));
    write("level", game.level);
    write("kills", game.kills);
    write("gems", game.gems);
    fill("xp", game.xp / xpToLeave(game.level));
    fill("health", game.health);
    fill("boss", game.bossHealth);
    element("boss").hidden = game.bossHealth === 0;
    for (const id of ["stress", "bodies"]) element(id).toggleAttribute("disabled", game.stress > 0);
    const moment = `${game.state} ${game.level}`;
    if (moment !== this.#shown) this.#showState(game);
    this.#shown = moment;
    this.#showPanel(game, spent);
  }

  #showState(game: Game): void {
    const { state, ranks } = game, [title, text] = messageOf(game);
    document.body.dataset.state = state;
    write("title", title);
    write("text", text);
    const cards = (state === "choosing" ? game.choices : []).map((name, i) => {
      const { title, text } = UPGRADES[name],
        rank = ranks[name] ? `Rank ${ranks[name] + 1}` : "New";
      const card = make(
        "button",
        make("kbd", `${i + 1}`),
        this.#icon(name),
        make("b", title),
        make("i", rank),
        text,
      );
      card.addEventListener("click", () => game.choose(i));
      return card;
    });
    element("cards").replaceChildren(...cards);
    const owned = (Object.keys(ranks) as Upgrade[]).filter((name) => ranks[name] > 0);
    element("owned").replaceChildren(
      ...owned.map((name) => make("li", this.#icon(name), `${ranks[name]}`)),
    );
  }

  #icon(name: Upgrade): HTMLElement {
    const icon = Object.assign(document.createElement("canvas"), {
      width: CELL_SIZE,
      height: CELL_SIZE,
    });
    const column = CELL[name] % CELLS, row = Math.floor(CELL[name] / CELLS);
    icon.title = UPGRADES[name].title;
    icon.getContext("2d")!.drawImage(this.#view.atlas, -column * CELL_SIZE, -row * CELL_SIZE);
    return icon;
  }

  #showPanel({ scene }: Game, spent: number): void {
    const times = this.#times,
      add = (name: string, time: number): unknown => times.set(name, (times.get(name) ?? 0) + time);
    add("Whole frame", spent);
    for (const [system, time] of scene.systemTimes) {
      add(system.constructor.name.replace(/System$/, ""), time);
    }
    this.#frames++;
    if (performance.now() - this.#since < PANEL_INTERVAL) return;

    list(
      "counts",
      Object.entries({
        "Entities": scene.entityCount,
        "Bodies": scene.query(RigidbodyComponent).size,
        "Crowd": scene.query(CrowdAgentComponent).size,
        "Bullets": scene.query(BulletComponent).size,
        "Gems": scene.query(XPGemComponent).size,
        "Sprites": scene.query(SpriteComponent).size,
        "Particles": scene.getSystem(ParticleSystem).count,
        "Debug lines": this.#view.debugLines,
        "Draw calls": this.#view.drawCalls,
      }).map(([name, count]) => [name, count.toLocaleString("en")]),
    );
    list("times", [...times].map(([name, time]) => [name, (time / this.#frames).toFixed(2)]));
    times.clear();
    this.#frames = 0;
    this.#since = performance.now();
  }
}
