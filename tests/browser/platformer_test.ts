// Plays examples/platformer as a person would, and reads only what the page shows.

import { assert, assertEquals, assertLess, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import type { Page } from "playwright-core";
import { TOWER_LDTK } from "../platformer/levels/samples.ts";
import { ROOT } from "../support/data.ts";
import { openExample, type Tab, type TabOptions } from "./support.ts";

/** The top of the hero while it stands at the start. */
const STANDING_Y = 274;

async function openGame(options?: TabOptions): Promise<Tab> {
  const tab = await openExample("platformer", options);
  await shows(tab.page, "#title", "Evening Hills");
  await tab.page.keyboard.press("KeyC");
  await shows(tab.page, "#readout", `y ${STANDING_Y}.0 idle`);
  return tab;
}

function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  return page.locator(selector).filter({ hasText: text }).waitFor();
}

/** Holds Space through one jump, and returns the greatest height that the readout showed. */
async function jump(page: Page): Promise<number> {
  const seen = await page.evaluateHandle(() => {
    const lines: string[] = [], readout = document.getElementById("readout")!;
    new MutationObserver(() => lines.push(readout.textContent!)).observe(readout, {
      childList: true,
    });
    return lines;
  });
  await page.keyboard.down("Space");
  await page.waitForFunction((lines) => lines.length > 1 && lines.at(-1)!.endsWith("idle"), seen);
  await page.keyboard.up("Space");
  const tops = (await seen.jsonValue()).map((line) => Number(/y (\S+)/.exec(line)![1]));
  return STANDING_Y - Math.min(...tops);
}

async function drop(page: Page, files: Record<string, string | number[]>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, content] of Object.entries(files)) {
      transfer.items.add(
        new File([typeof content === "string" ? content : Uint8Array.from(content)], name),
      );
    }
    return transfer;
  }, files);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

Deno.test("The platformer plays by keyboard: a jump, a pickup, a death", async () => {
  await using tab = await openGame();
  const { page } = tab;
  // A slow machine may draw no frame at the very top.
  assertLess(Math.abs(await jump(page) - 54), 3);
  await shows(page, "#coins", /^0 \/ 36$/);

  await page.keyboard.down("ArrowRight");
  await shows(page, "#coins", /^3 \//);
  await shows(page, "#deaths", /^[1-9]/);
  await page.keyboard.up("ArrowRight");
  await tab.screenshot("platformer");

  await page.keyboard.press("KeyR");
  await shows(page, "#coins", /^0 \//);
  await shows(page, "#deaths", /^0$/);
  assertEquals(tab.errors, []);
});

Deno.test("The platformer's sliders apply at once, and a gamepad steers", async () => {
  await using tab = await openGame();
  const { page } = tab;
  await page.getByLabel("Jump height").fill("100");
  await page.locator("canvas").click();
  assertLess(Math.abs(await jump(page) - 100), 5);

  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { axes: [-1, 0], buttons: [] } as unknown as Gamepad];
  });
  await shows(page, "#readout", "x 0.0 ");
  assertEquals(tab.errors, []);
});

Deno.test("A dropped level is played on the chosen layer, and its names stay text", async () => {
  await using tab = await openGame();
  const { page } = tab;
  const markup = "<img src=x onerror=document.title='run'>地面",
    escaped = markup.replace("<", "&lt;");
  const map = `<map width="3" height="4" tilewidth="16" tileheight="16">
    <properties><property name="title" value="${escaped}"/></properties>
    <tileset firstgid="1" source="..\\sets\\Rock.TSX"/>
    <layer name="Ground"><data encoding="csv">0,0,0, 0,0,0, 1,1,1, 0,0,0</data></layer>
    <layer name="${escaped}"><data encoding="csv">0,0,0, 0,0,0, 0,0,0, 1,1,1</data></layer>
    <objectgroup name="${escaped}"><object name="Start" x="24" y="16"><point/></object></objectgroup>
  </map>`;
  const name = "<img src=x>.tmx";

  await drop(page, { [name]: map });
  await shows(page, "#notes", `Cannot load ${name}: the tileset ../sets/Rock.TSX cannot be read`);
  assert(await page.locator("#chooser").isHidden());

  await drop(page, { "rock.tsx": '<tileset tilewidth="16" tileheight="16"/>' });
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#readout", "y 18.0 idle");
  await page.selectOption("#solid", { label: `${markup} (layer)` });
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#readout", "y 34.0 idle");

  assertEquals(await page.textContent("#title"), markup);
  assertEquals(await page.textContent("#level"), name);
  assertStringIncludes((await page.textContent("#notes"))!, `in layer "${markup}" has no size`);
  assertEquals([await page.locator("img").count(), await page.title()], [0, "Sidle platformer"]);
  assertEquals(tab.errors, []);
});

Deno.test("A chosen LDtk project offers each of its levels", async () => {
  await using tab = await openGame();
  const { page } = tab;
  const files = Object.entries(TOWER_LDTK).map(([path, text]) => (
    { name: path.split("/").at(-1)!, mimeType: "", buffer: Buffer.from(text) }
  ));
  await page.setInputFiles("#files", files);
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#title", "Base");
  await shows(page, "#readout", "y -6.0 idle");
  assertEquals(await page.locator("#level option").allTextContents(), [
    "Base",
    "Top",
    "All of tower.ldtk",
  ]);
  assertEquals(tab.errors, []);
});

Deno.test("The second room has crates, shots and an enemy, and time runs back while Q is held", async () => {
  await using tab = await openGame();
  const { page } = tab, { keyboard } = page;
  await page.getByRole("button", { name: "Old Quarry" }).click();
  await shows(page, "#title", "Old Quarry");
  await shows(page, "#readout", "x 1939.0 y 98.0 idle");
  await keyboard.down("ArrowRight");
  await keyboard.down("KeyF");
  // The first crate stands at x = 2080, and the hero is 10 px wide.
  await shows(page, "#readout", /x 21\d\d.* y 178.0/);
  await keyboard.up("ArrowRight");
  await keyboard.up("KeyF");

  await keyboard.down("KeyQ");
  await shows(page, "#readout", "x 1939.0 y 98.0");
  await shows(page, "#time", "0.0 s");
  await keyboard.up("KeyQ");
  await shows(page, "#time", /^0\.[1-9]|^[1-9]/);
  assertEquals([tab.errors, tab.warnings], [[], []]);
});

/** A floor with a ladder at the start, and a pit from x = 96 on. */
const YARD = `<map width="12" height="8" tilewidth="16" tileheight="16">
  <objectgroup name="Ground"><object x="0" y="112" width="96" height="16"/></objectgroup>
  <objectgroup name="Things">
    <object type="ladder" x="16" y="32" width="16" height="80"/>
    <object name="Start" x="24" y="112"><point/></object>
  </objectgroup>
</map>`;

for (const viewport of [{ width: 360, height: 640 }, { width: 390, height: 720 }]) {
  Deno.test(`The platformer plays by touch at ${viewport.width} × ${viewport.height}`, async () => {
    await using tab = await openGame({ phone: true, viewport });
    const { page } = tab, address = page.url();
    const tap = async (name: string) => (await tab.touch(`[data-button=${name}]`)).lift();
    const swipe = await tab.touch({ x: 4, y: 200 });
    await swipe.slide(300, 0);
    await swipe.lift();

    const thumb = await tab.touch(".sidle-stick");
    await thumb.slide(50, 0);
    await shows(page, "#coins", /^[1-9]/);
    await tab.screenshot(`platformer_phone_${viewport.width}`);
    await thumb.lift();
    await tap("restart");
    await shows(page, "#readout", `x 67.0 y ${STANDING_Y}.0 idle`);
    const finger = await tab.touch("[data-button=jump]");
    await shows(page, "#readout", /y 2[2-5]\d/);
    await finger.lift();

    await drop(page, { "yard.tmx": YARD });
    await page.getByRole("button", { name: "Play" }).tap();
    await shows(page, "#readout", "y 98.0 idle");
    await (await tab.touch(".sidle-stick")).slide(0, -50);
    await shows(page, "#readout", "y 18.0 idle");
    for (const control of await page.locator(".sidle-button, .sidle-stick, #menu, header").all()) {
      const { x, y, width, height } = (await control.boundingBox())!;
      assert(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
    }
    assertEquals([page.url(), tab.errors], [address, []]);
  });
}

Deno.test("A click moves the start of a dropped level to a safe floor, and R goes back there", async () => {
  await using tab = await openGame();
  const { page } = tab, canvas = page.locator("canvas");
  await drop(page, { "yard.tmx": YARD });
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#readout", "x 19.0 y 98.0 idle");
  // The level is centred, at two screen pixels to one of its own.
  const { width } = (await canvas.boundingBox())!;
  const clickAt = (x: number) =>
    canvas.click({ position: { x: width / 2 + 2 * (x - 96), y: 200 } });
  await clickAt(70);
  await shows(page, "#readout", "x 65.0 y 98.0 idle");
  await clickAt(150);
  await shows(page, "#notes", "There is no safe floor beneath that point");
  await page.keyboard.down("ArrowLeft");
  await shows(page, "#readout", /x [2-5]\d/);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("KeyR");
  await shows(page, "#readout", "x 65.0 y 98.0 idle");
  assertEquals(tab.errors, []);
});

Deno.test("Wrong files are named, and a level's tileset and images can follow it", async () => {
  await using tab = await openGame();
  const { page } = tab,
    read = (name: string) => Deno.readFileSync(`${ROOT}/examples/platformer/${name}`);
  const [map, tileset] = ["quarry.tmx", "tiles.tsj"].map((name) =>
    new TextDecoder().decode(read(name))
  );
  for (
    const [files, words] of [
      [{ "photo.png": [137, 80, 78, 71] }, "photo.png is not a level. Give a Tiled map (.tmx"],
      [{ "empty.tmx": "" }, "Cannot load empty.tmx: the file is empty"],
      [{ "cut.tmx": map.slice(0, 900) }, "Cannot load cut.tmx: the XML is cut off or malformed"],
      [{ "own.tmx": map }, "the tileset tiles.tsj cannot be read: drop it on the page too"],
    ] as [Record<string, string | number[]>, string][]
  ) {
    await drop(page, files);
    await shows(page, "#notes", words);
  }
  await drop(page, { "tiles.tsj": tileset });
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#notes", "Drop these images on the page to see them: tiles.png");

  await drop(page, { "tiles.png": [...read("tiles.png")] });
  await page.locator("#notes li").waitFor({ state: "detached" });
  await page.getByLabel("Collision view").uncheck();
  await tab.frames(3);
  // Only the tileset's grass is this green.
  const grass = await page.evaluate(() => {
    const canvas = document.querySelector("canvas")!, { width, height } = canvas;
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, width, height);
    return data.filter((green, i) =>
      i % 4 === 1 && green > data[i - 1] + 50 && green > data[i + 1] + 40
    ).length;
  });
  assert(grass > 1000, `${grass} green pixels`);
  assertEquals(tab.errors, []);
});
