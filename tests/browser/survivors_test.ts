// Plays examples/survivors, and the game that docs/ecs_rendering.md builds, as a person would.

import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { config, ROOT } from "../../scripts/toolchain.ts";
import { openExample, openModule, type Tab } from "./support.ts";

/** Software WebGL slows with the area. */
const viewport = { width: 800, height: 480 };

function reaches(page: Page, state: string): Promise<void> {
  return page.locator(`body[data-state=${state}]`).waitFor();
}

/** Waits until a row of the panel matches, and returns its number. */
async function panel(page: Page, name: string, value = /\d/): Promise<number> {
  const cell = page.locator(`dt:text-is("${name}") + dd`).filter({ hasText: value }).first();
  return Number((await cell.textContent())!.replace(",", ""));
}

/** Walks in a square until `isDone`, turning whenever `leg` has run. */
async function walk(page: Page, leg: () => Promise<unknown>, isDone: () => Promise<boolean>) {
  for (let turn = 0; !await isDone(); turn++) {
    assertLess(turn, 200, "The walk did not reach its aim");
    const key = ["KeyD", "KeyW", "KeyA", "KeyS"][turn % 4];
    await page.keyboard.down(key);
    await leg();
    await page.keyboard.up(key);
  }
}

/** Waits for the game's own clock, which a slow machine holds back, to tick or to stop. */
async function tick(page: Page): Promise<void> {
  const before = await page.textContent("#clock");
  await page.waitForFunction((before) =>
    document.getElementById("clock")!.textContent !== before ||
    ["choosing", "lost"].includes(document.body.dataset.state!), before);
}

Deno.test("Survivors plays by keyboard: a kill, a gem, a level, the debug view", async () => {
  await using tab = await openExample("survivors", { viewport });
  const { page } = tab, shown = async (id: string) => Number(await page.textContent(id));
  await reaches(page, "waiting");
  assertEquals([await shown("#kills"), await shown("#gems")], [0, 0]);
  await walk(page, () => tick(page), () => page.locator("#cards button").first().isVisible());
  assertGreater(await shown("#kills"), 0);
  assertGreater(await shown("#gems"), 0);
  assertEquals(await shown("#level"), 2);
  await tab.screenshot("survivors_level");

  await page.keyboard.press("Digit2");
  await page.locator('#owned [title="Sunbeam"]').waitFor();
  await page.keyboard.press("KeyP");
  await page.locator('body:not([data-state="playing"])').waitFor();
  await page.keyboard.press("F3");
  assertGreater(await panel(page, "Debug lines", /^[1-9]/), 500);
  const calls = await panel(page, "Draw calls");
  assertLess(calls, 6);
  await tab.screenshot("survivors_debug");
  await page.keyboard.press("F3");
  await panel(page, "Debug lines", /^0$/);
  assertEquals(await panel(page, "Draw calls"), calls - 1);
  assertEquals(tab.errors, []);
});

Deno.test("Survivors ends in the boss's claws, starts again, and bears the stress", async () => {
  await using tab = await openExample("survivors", { viewport, query: "?at=255" });
  const { page } = tab;
  await reaches(page, "waiting");
  await page.mouse.move(330, 300);
  await page.mouse.down();
  await page.locator("#boss").waitFor();
  await page.mouse.up();
  for (let i = 0; !await page.locator("#again").isVisible(); i++) {
    assertLess(i, 600, "The player outlasted the horde");
    await page.keyboard.press("Digit1");
    await tab.frames(5);
  }
  await reaches(page, "lost");
  await tab.screenshot("survivors_lost");

  await page.keyboard.press("KeyR");
  await reaches(page, "waiting");
  assertEquals(await page.textContent("#clock"), "5:00");
  await panel(page, "Crowd", /^0$/);
  await page.getByRole("button", { name: "Stress: 50,000" }).click();
  assertGreater(await panel(page, "Sprites", /^\d\d,\d{3}$/), 49_000);
  assertLess(await panel(page, "Draw calls"), 5);
  assertGreater(await panel(page, "SpriteRender"), 0);
  assertEquals(tab.errors, []);
});

Deno.test("Survivors plays by touch on a phone, shows every upgrade, and resumes after a reload", async () => {
  await using tab = await openExample("survivors", { phone: true });
  const { page } = tab, cards = page.locator("#cards button");
  await reaches(page, "waiting");
  const finger = await tab.touch(".sidle-stick");
  for (let turn = 0; !await cards.first().isVisible(); turn++) {
    assertLess(turn, 200, "The walk brought no level");
    await finger.slide(
      ...([[40, 0], [-40, -40], [-40, 40], [40, 40], [0, -40]] as const)[turn % 5] as [
        number,
        number,
      ],
    );
    await tick(page);
  }
  await finger.lift();
  const figures = () =>
    Promise.all(["#clock", "#kills", "#gems", "#level"].map((id) => page.textContent(id)));
  const before = await figures();
  await page.reload();
  await reaches(page, "choosing");
  assertEquals([await figures(), await cards.count()], [before, 3]);
  await tab.screenshot("survivors_phone");
  for (const card of await cards.all()) {
    const { x, y, width, height } = (await card.boundingBox())!;
    assert(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 560);
  }
  await cards.last().tap();
  await page.locator('#owned [title="Wisps"]').waitFor();
  assertEquals(tab.errors, []);
});

Deno.test("Survivors switches to Rapier, and runs 2,000 bodies on it", async () => {
  await using tab = await openExample("survivors", { viewport });
  const { page } = tab;
  await reaches(page, "waiting");
  await page.selectOption("#engine", "rapier");
  await page.waitForURL(/engine=rapier/);
  await reaches(page, "waiting");
  await page.getByRole("button", { name: "2,000 bodies" }).click();
  assertGreater(await panel(page, "Bodies", /^2,\d{3}$/), 2000);
  await tab.screenshot("survivors_bodies");
  assertEquals(tab.errors, []);
});

Deno.test("Survivors says so when there is no WebGL", async () => {
  const prelude = (): void => void (HTMLCanvasElement.prototype.getContext = () => null);
  await using tab = await openExample("survivors", { viewport, prelude });
  await tab.page.getByText("lacks or has turned off").waitFor();
  assertEquals(tab.errors, []);
});

const GUIDE_PAGE = `
  const [canvas, flat] = [0, 1].map(() => document.createElement("canvas"));
  document.body.append(canvas, flat);
  const scene = start(canvas, addWalls, addHorde, addWeapon, addLoot);
  const view = scene.findEntityByTag("Camera").getComponent(CameraComponent);
  globalThis.paintedAtPlayer = () => {
    const context = flat.getContext("2d");
    const { x, y } = view.worldToScreen(scene.getDrawTransform(view.target));
    paint(context, scene, view);
    return [...context.getImageData(x, y + 2, 1, 1).data];
  };`;

/** Saves each of the guide's blocks as a file, as its reader would. */
async function openGuide(): Promise<Tab> {
  const guide = (await Deno.readTextFile(new URL("docs/ecs_rendering.md", ROOT)))
    .replace(/"@sidle\/physics(.*?)"/g, (_, path) => JSON.stringify(entry(`.${path}`)));
  const folder = await Deno.makeTempDir();
  const lines = [`import { CameraComponent } from ${JSON.stringify(entry("./ecs"))};`];
  try {
    for (const [, code] of guide.matchAll(/```ts\n(.*?)```/gs)) {
      const name = /export function (\w+)/.exec(code)?.[1];
      if (!name) continue;
      await Deno.writeTextFile(`${folder}/${name}.ts`, code);
      lines.push(`import { ${name} } from "./${name}.ts";`);
    }
    await Deno.writeTextFile(`${folder}/main.ts`, lines.join("\n") + GUIDE_PAGE);
    return await openModule(pathToFileURL(`${folder}/main.ts`), { viewport });
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

function entry(name: string): string {
  return new URL(config.exports[name as keyof typeof config.exports], ROOT).href;
}

Deno.test("The guide's game collects a gem, and its canvas renderer draws it", async () => {
  await using tab = await openGuide();
  await tab.frames(2);
  assertEquals(await tab.page.evaluate("paintedAtPlayer()"), [0xff, 0xcc, 0x44, 0xff]);
  await walk(tab.page, () => tab.frames(20), async () => await tab.page.title() !== "");
  assert(/^XP [1-9]/.test(await tab.page.title()));
  await tab.page.evaluate("paintedAtPlayer()");
  await tab.screenshot("survivors_guide");
  assertEquals(tab.errors, []);
});
