// Plays examples/platformer as a person would, and reads only what the page shows.

import { assert, assertEquals, assertLess, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import type { Page } from "playwright-core";
import { TOWER_LDTK } from "../platformer/levels/samples.ts";
import { openExample, type Tab } from "./support.ts";

/** The top of the hero while it stands at the start. */
const STANDING_Y = 274;

async function openGame(): Promise<Tab> {
  const tab = await openExample("platformer");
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

async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

Deno.test("The platformer plays by keyboard: a jump, a pickup, a death", async () => {
  await using tab = await openGame();
  const { page } = tab;
  // A slow machine may draw no frame at the very top.
  assertLess(Math.abs(await jump(page) - 54), 3);
  await shows(page, "#coins", /^0 \/ 30$/);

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

  await drop(page, { [name]: map, "rock.tsx": '<tileset tilewidth="16" tileheight="16"/>' });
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
  assertEquals(await page.locator("#level option").allTextContents(), ["Base", "Top"]);
  assertEquals(tab.errors, []);
});
