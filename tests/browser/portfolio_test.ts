import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertStringIncludes,
} from "@std/assert";
// @ts-types="@types/three"
import { BoxGeometry, type Camera, Group, Mesh, TorusGeometry } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import type { CharacterController } from "../../controller/mod.ts";
import type { PhysicsEngine } from "../../engine/mod.ts";
import type { Point3 } from "../../hitboxes/mod.ts";
import { at } from "../hitboxes/solids.ts";
import { openExample, type Tab } from "./support.ts";

/** What the example gives to the browser's console. Only code that runs in the page may use it. */
declare const portfolio: { engine: PhysicsEngine; player: CharacterController; camera: Camera };

async function openPortfolio(): Promise<Tab> {
  const tab = await openExample("portfolio", { viewport: { width: 720, height: 440 } });
  if (tab.errors.length > 0) {
    await tab.close();
    throw new Error(tab.errors.join("\n"));
  }
  await tab.page.waitForFunction(() => "portfolio" in globalThis);
  await tab.frames(2);
  return tab;
}

function feet({ page }: Tab): Promise<Point3> {
  return page.evaluate(() => ({ ...portfolio.player.getState().feet }));
}

async function teleport(tab: Tab, position: Point3): Promise<void> {
  await tab.page.evaluate((position) => portfolio.player.setPosition(position), position);
  await tab.frames(3);
}

/** Clicks the pixel that shows a point of the world. */
async function click({ page }: Tab, point: Point3): Promise<void> {
  const [x, y] = await page.evaluate((point) => {
    const { x, y } = portfolio.camera.position.clone().copy(point).project(portfolio.camera);
    return [(1 + x) / 2 * innerWidth, (1 - y) / 2 * innerHeight];
  }, point);
  await page.mouse.click(x, y);
}

/** Holds a key down until something is true in the page. */
async function holdUntil({ page }: Tab, key: string, isDone: () => boolean): Promise<void> {
  await page.keyboard.down(key);
  await page.waitForFunction(isDone);
  await page.keyboard.up(key);
}

/** Where the feet are on each frame until they come within 0.2 m of `goal`, for at most a minute. */
function trackTo({ page }: Tab, goal: Point3): Promise<Point3[]> {
  return page.evaluate(async (goal) => {
    const { feet } = portfolio.player.getState(), track = [], end = performance.now() + 60_000;
    while (feet.distanceTo(goal) > 0.2) {
      if (performance.now() > end) throw new Error(`It is still at ${feet.toArray()}`);
      await new Promise(requestAnimationFrame);
      track.push({ ...feet });
    }
    return track;
  }, goal);
}

Deno.test("the portfolio is walked by key and by click", async (test) => {
  await using tab = await openPortfolio();
  const { page } = tab;
  await tab.screenshot("portfolio_start");

  await test.step("keys move the character, but not while a text field has focus", async () => {
    const start = await feet(tab);
    await page.evaluate(() =>
      document.body.appendChild(document.createElement("input")).focus({ preventScroll: true })
    );
    await page.keyboard.down("KeyW");
    await tab.frames(2);
    await page.keyboard.up("KeyW");
    assertEquals(await feet(tab), start);
    await page.evaluate(() => document.querySelector("body > input")!.remove());
    await holdUntil(tab, "KeyW", () => portfolio.player.getState().feet.z < 3.4);
  });

  await test.step("a tap of Space jumps", async () => {
    await page.evaluate(() => void portfolio.player.on("jump", () => document.title = "Jumped"));
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.title === "Jumped");
  });

  await test.step("a click walks it round a pillar, with the profile that was chosen", async () => {
    await page.getByRole("button", { name: "human" }).click();
    await teleport(tab, at(2, 0.3, 5.5));
    await click(tab, at(5.4, 0, 5.5));
    const track = await trackTo(tab, at(5.4, 0, 5.5));
    const nearest = Math.min(...track.map(({ x, z }) => Math.hypot(x - 3.6, z - 5.5)));
    assertGreater(nearest, 0.8 - 1e-6);
    assert(nearest < 0.95, "it hugs the pillar with the radius of a human");
    await page.getByRole("button", { name: "default" }).click();
  });

  await test.step("a click on the terrace takes it up there", async () => {
    await teleport(tab, at(0, 0.5, 4.4));
    await click(tab, at(-6.5, 2.4, -6));
    await tab.frames(2);
    await tab.screenshot("portfolio_path");
    await trackTo(tab, at(-6.5, 2.4, -6));
  });

  await test.step("the prompt appears at the terminal, and E reads it", async () => {
    await teleport(tab, at(0, 0.5, 4.4));
    assertEquals(await page.locator("#prompt").count(), 0);
    await click(tab, at(-6.4, 0.9, 3.2));
    assertStringIncludes(await page.locator("#prompt").innerText(), "Terminal");
    await page.keyboard.press("KeyE");
    assertStringIncludes(await page.locator("#card").innerText(), "Drop a .glb");
    await tab.screenshot("portfolio_terminal");
    await teleport(tab, at(0, 0.5, 4.4));
    assertEquals(await page.locator("#prompt, #card").count(), 0);
  });

  await test.step("the lift carries it to the terrace", async () => {
    await page.waitForFunction(() => {
      const isDown = portfolio.engine.grid.getObstacle("lift")!.hitbox.getBounds().max.y < 0.3;
      if (isDown) portfolio.player.setPosition({ x: 2.8, y: 0.8, z: -3.75 });
      return isDown;
    });
    await page.waitForFunction(() => {
      const { feet, groundObstacle } = portfolio.player.getState();
      return feet.y > 2.39 && groundObstacle?.id === "lift";
    });
    await tab.screenshot("portfolio_lift");
  });

  await test.step("it pushes the crate", async () => {
    await teleport(tab, at(6.2, 0.5, 5.2));
    await holdUntil(
      tab,
      "KeyW",
      () => portfolio.engine.grid.getObstacle("crate")!.hitbox.center.z < 3.2,
    );
  });

  await test.step("the door keeps it in until E opens it", async () => {
    await teleport(tab, at(8, 0.5, 5.8));
    await page.keyboard.down("KeyD");
    await tab.frames(3);
    await page.keyboard.up("KeyD");
    assert((await feet(tab)).x < 8.61);
    await teleport(tab, at(8, 0.5, 6));
    await page.keyboard.press("KeyE");
    await page.waitForFunction(() =>
      portfolio.engine.grid.getObstacle("door")!.hitbox.center.z < 3.7
    );
    await holdUntil(tab, "KeyD", () => portfolio.player.getState().feet.x > 10);
  });

  await page.getByRole("button", { name: "debug" }).click();
  await tab.frames(2);
  await tab.screenshot("portfolio_debug");
  assertEquals(tab.errors, []);
});

/** A deck with a ring on it, and a mesh whose name looks like markup and whose scale is zero. */
async function smallModel(): Promise<number[]> {
  const deck = new Mesh(new BoxGeometry(8, 0.4, 8)), ring = new Mesh(new TorusGeometry(1.5, 0.3));
  const flattened = Object.assign(new Mesh(new BoxGeometry()), { name: "<i>lost" });
  ring.position.set(0, 1, -2.5);
  flattened.scale.setScalar(0);
  const scene = new Group().add(deck, Object.assign(ring, { name: "ring" }), flattened);
  const file = await new GLTFExporter().parseAsync(scene, { binary: true, trs: true });
  return [...new Uint8Array(file as ArrayBuffer)];
}

function drop({ page }: Tab, name: string, bytes: number[]): Promise<void> {
  return page.evaluate(({ name, bytes }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, { name, bytes });
}

Deno.test("a .glb that is dropped on the portfolio is walked in, and a broken one is refused", async () => {
  await using tab = await openPortfolio();
  const { page } = tab, model = await smallModel();

  await drop(tab, "cut.glb", model.slice(0, 100));
  assertStringIncludes(await page.locator("#trouble").innerText(), "Cannot walk in cut.glb");
  assertEquals(await page.locator("h1").innerText(), "Sidle gallery");

  await drop(tab, "<b>deck.glb", model);
  const report = await page.locator("#report").innerText();
  for (const part of ["Meshes: 2", "ring: ", "<i>lost: "]) assertStringIncludes(report, part);
  assertEquals(await page.locator("h1").innerText(), "<b>deck.glb");
  await page.waitForFunction(() => !portfolio.engine.grid.getObstacle("lift"));
  assertAlmostEquals((await feet(tab)).y, 0.2, 1e-6);
  await holdUntil(tab, "KeyD", () => portfolio.player.getState().feet.x > 1);
  await tab.screenshot("portfolio_dropped");

  await page.getByRole("button", { name: "Back to the gallery" }).click();
  await page.waitForFunction(() => portfolio.engine.grid.getObstacle("lift") !== undefined);
  await tab.frames(2);
  assertEquals(tab.errors, []);
});
