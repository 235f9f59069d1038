import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
// @ts-types="@types/three"
import { BoxGeometry, type Camera, Group, Mesh } from "three";
import type { CharacterController } from "../../controller/mod.ts";
import type { PhysicsEngine } from "../../engine/mod.ts";
import type { Point3 } from "../../hitboxes/mod.ts";
import { at } from "../hitboxes/solids.ts";
import { dataPath, hasData } from "../support/data.ts";
import { glbOf, lawnFiles } from "./models.ts";
import { openExample, type Tab, type TabOptions } from "./support.ts";

/** What the example gives to the browser's console. Only code that runs in the page may use it. */
declare const portfolio: { engine: PhysicsEngine; player: CharacterController; camera: Camera };

async function openPortfolio(options: TabOptions = { viewport: { width: 720, height: 440 } }) {
  const tab = await openExample("portfolio", { query: "?lite", ...options });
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
  // The camera eases back out from a wall, and a click must be aimed once it has.
  await tab.page.evaluate(async () => {
    const { position } = portfolio.camera, last = position.clone().setScalar(Infinity);
    while (last.distanceTo(position) > 0.005) {
      last.copy(position);
      await new Promise(requestAnimationFrame);
    }
  });
}

/** The pixel that shows a point of the world. */
function pixelOf({ page }: Tab, point: Point3): Promise<[x: number, y: number]> {
  return page.evaluate((point): [number, number] => {
    const { x, y } = portfolio.camera.position.clone().copy(point).project(portfolio.camera);
    return [(1 + x) / 2 * innerWidth, (1 - y) / 2 * innerHeight];
  }, point);
}

async function click(tab: Tab, point: Point3): Promise<void> {
  await tab.page.mouse.click(...await pixelOf(tab, point));
}

async function arrival({ page }: Tab, goal: Point3): Promise<void> {
  await page.waitForFunction((to) => portfolio.player.getState().feet.distanceTo(to) < 0.4, goal);
}

/** Holds a key down until something is true in the page. */
async function holdUntil({ page }: Tab, key: string, isDone: () => boolean): Promise<void> {
  await page.keyboard.down(key);
  await page.waitForFunction(isDone);
  await page.keyboard.up(key);
}

/** Writes files into a new folder, which goes at the end of the `using` block, and drops them. */
function desk({ page }: Tab, files: Record<string, Uint8Array | string>) {
  const folder = Deno.makeTempDirSync({ prefix: "sidle-drop-" });
  for (const [name, bytes] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
    Deno.writeFileSync(
      join(folder, name),
      typeof bytes === "string" ? new TextEncoder().encode(bytes) : bytes,
    );
  }
  return {
    async drop(...names: string[]): Promise<void> {
      const session = await page.context().newCDPSession(page);
      const data = {
        items: [],
        files: names.map((name) => join(folder, name)),
        dragOperationsMask: 1,
      };
      for (const type of ["dragEnter", "dragOver", "drop"] as const) {
        await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
      }
    },
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  };
}

/** Waits until the player stands in a model of this name, whose floor has been learnt. */
async function entry(tab: Tab, name: string): Promise<void> {
  await tab.page.getByRole("heading", { name, exact: true }).waitFor();
  await tab.page.locator("#report").waitFor();
  await tab.page.locator("#progress").waitFor({ state: "detached" });
  await tab.frames(3);
}

/** Whether the lower middle of the page is green. */
async function looksGreen({ page }: Tab): Promise<boolean> {
  const shot = await page.screenshot({ clip: { x: 440, y: 330, width: 1, height: 1 } });
  return page.evaluate(async (bytes) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d")!;
    pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    const [red, green] = pen.getImageData(0, 0, 1, 1).data;
    return green > 100 && red < green / 2;
  }, [...shot]);
}

Deno.test("the gallery is walked by key and by click", async (test) => {
  await using tab = await openPortfolio();
  const { page } = tab;

  await test.step("keys walk, and a tap of Space jumps", async () => {
    await holdUntil(tab, "KeyS", () => portfolio.player.getState().feet.z > 6);
    await page.evaluate(() => void portfolio.player.on("jump", () => document.title = "Jumped"));
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.title === "Jumped");
  });

  await test.step("a click on the terrace takes it up there", async () => {
    await teleport(tab, at(0, 0.5, 4.4));
    await click(tab, at(-6.5, 2.4, -6));
    await tab.frames(2);
    await tab.screenshot("portfolio_path");
    await arrival(tab, at(-6.5, 2.4, -6));
  });

  await test.step("the prompt appears at the terminal, and E reads it", async () => {
    await teleport(tab, at(0, 0.5, 6));
    assertEquals(await page.locator("#prompt").count(), 0);
    await click(tab, at(-6.4, 0.9, 3.2));
    assertStringIncludes(await page.locator("#prompt").innerText(), "E Terminal");
    await page.keyboard.press("KeyE");
    assertStringIncludes(await page.locator("#card").innerText(), "Drop a glTF file");
    await teleport(tab, at(0, 0.5, 6));
    assertEquals(await page.locator("#prompt, #card").count(), 0);
  });

  await test.step("a jump into the sea leads back to the start", async () => {
    await teleport(tab, at(0, 0.5, 14));
    await page.waitForFunction(() => portfolio.player.getState().feet.z < 6);
  });

  await test.step("a drag turns the camera, and walks nowhere", async () => {
    const { x } = await page.evaluate(() => ({ ...portfolio.camera.position }));
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.mouse.move(480, 300, { steps: 2 });
    await page.mouse.up();
    await page.waitForFunction((x) => portfolio.camera.position.x < x - 3, x);
  });

  for (const name of ["debug", "eyes"]) await page.getByRole("button", { name }).click();
  await page.waitForFunction(() => portfolio.camera.position.y < 2);
  await tab.screenshot("portfolio_debug");
  assertEquals([tab.errors, tab.warnings.filter((text) => text.includes("Sidle"))], [[], []]);
});

Deno.test("on a phone the gallery is walked by touch, and no card covers another", async () => {
  await using tab = await openPortfolio({ phone: true });
  const { page } = tab;
  assertEquals(
    await page.locator("#help").innerText(),
    "Tap a place, or use the stick. Drag to look.",
  );

  await page.evaluate(() => void portfolio.player.on("jump", () => document.title = "Jumped"));
  const thumb = await tab.touch(".sidle-stick");
  await thumb.slide(0, 50);
  await (await tab.touch("[data-button=jump]")).lift();
  await page.waitForFunction(() =>
    document.title === "Jumped" && portfolio.player.getState().feet.z > 6
  );
  await thumb.lift();

  await teleport(tab, at(-4.5, 0.5, 7.5));
  // Learning the floor takes a hundred frames, and software WebGL may draw one a second.
  await page.evaluate(() => portfolio.engine.prepare({ maxDrop: 4, jump: true, climb: true }));
  await page.touchscreen.tap(...await pixelOf(tab, at(-6.4, 0.9, 3.2)));
  assertEquals(await page.locator("#prompt").innerText(), "Tap Terminal");
  await page.locator("#prompt").tap();
  await page.locator("#card").waitFor();
  await page.locator("input[type=file]").setInputFiles({
    name: "photo.png",
    mimeType: "image/png",
    buffer: Buffer.from("x"),
  });
  await page.locator("#trouble").waitFor();
  await tab.screenshot("portfolio_phone");

  const clashes = await page.evaluate(() => {
    const parts = [...document.querySelectorAll(".panel, .sidle-stick, .sidle-button")]
      .map((part) => ({ name: part.id || part.className, box: part.getBoundingClientRect() }));
    return parts.filter(({ box: a }) =>
      a.left < 0 || a.right > innerWidth || a.bottom > innerHeight ||
      parts.some(({ box: b }) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
      )
    ).map(({ name }) => name);
  });
  assertEquals([clashes, tab.errors], [[], []]);
});

Deno.test("dropped models are walked in, and wrong files are explained", async (test) => {
  await using tab = await openPortfolio();
  const { page } = tab, lawn = lawnFiles();
  const block = new Mesh(new BoxGeometry(1, 0.5, 1).translate(0, 0.25, 0));
  const tower = new Mesh(new BoxGeometry(2, 2, 2).translate(0, 1, 0));
  const flattened = Object.assign(new Mesh(new BoxGeometry()), { name: "<i>lost" });
  flattened.scale.setScalar(0);
  const glb = await glbOf(new Group().add(block, flattened));
  using files = desk(tab, {
    ...lawn,
    ...Object.fromEntries(Object.entries(lawn).map(([name, bytes]) => [`whole/${name}`, bytes])),
    "<b>block.glb": glb,
    "tower.glb": await glbOf(tower),
    "odd.glb": await glbOf(Object.assign(tower, { userData: { collider: "wobbly" } })),
    "cut.glb": glb.slice(0, 100),
    "empty.glb": "",
    "renamed.glb": lawn["maps/Grass.png"],
    "cut.gltf": lawn["lawn.gltf"].slice(0, 100),
    "notes/todo.txt": "Export the level.",
  });
  const trouble = (text: string) => page.locator("#trouble", { hasText: text }).waitFor();

  await test.step("each wrong file gets its cause and a remedy", async () => {
    const remedy = "Give a .glb, an .obj, or a .gltf with its .bin and textures.";
    const again = "Export or download it again.";
    const messages = {
      "maps/Grass.png": `Grass.png is a picture, not a model. ${remedy}`,
      "notes": `The folder notes holds no model. ${remedy}`,
      "empty.glb": `Cannot walk in empty.glb. The file is empty. ${again}`,
      "cut.glb": `Cannot walk in cut.glb. It is cut off after 100 bytes. ${again}`,
      "cut.gltf": `Cannot walk in cut.gltf. It is cut off or damaged. ${again}`,
      "renamed.glb":
        `Cannot walk in renamed.glb. It is not glTF, whatever its name says. ${remedy}`,
    };
    for (const [name, message] of Object.entries(messages)) {
      await files.drop(name);
      await trouble(message);
    }
    assertEquals(await page.locator("h1").innerText(), "Sidle gallery");
  });

  await test.step("a .gltf takes its .bin and its texture afterwards", async () => {
    await files.drop("lawn.gltf");
    await trouble("Its geometry is in lawn data.bin. Drop that file too.");
    await files.drop("lawn data.bin");
    await entry(tab, "lawn.gltf");
    assertStringIncludes(await page.locator("#report").innerText(), "maps/grass.png is missing");
    assertEquals(await looksGreen(tab), false);
    await files.drop("maps/Grass.png");
    await page.getByText("is missing").waitFor({ state: "detached" });
    await entry(tab, "lawn.gltf");
    assert(await looksGreen(tab));
  });

  await test.step("it starts beside a block, and a click gets it down from there", async () => {
    await files.drop("<b>block.glb");
    await entry(tab, "<b>block.glb");
    assertStringIncludes(await page.locator("#report").innerText(), "<i>lost: ");
    assertAlmostEquals((await feet(tab)).y, 0, 1e-6);
    await teleport(tab, at(0, 0.8, 0));
    await click(tab, at(2, 0, -1));
    await arrival(tab, at(2, 0, -1));
  });

  await test.step("a click with no way gets a sign", async () => {
    await files.drop("tower.glb");
    await entry(tab, "tower.glb");
    await click(tab, at(0.7, 2, 0));
    assertEquals(await page.locator("#no-way").innerText(), "There is no way there");
  });

  await test.step("a folder is walked in with its images", async () => {
    await files.drop("whole");
    await entry(tab, "lawn.gltf");
    assert(await looksGreen(tab));
    assertAlmostEquals((await feet(tab)).y, 1, 0.01);
    await holdUntil(tab, "KeyD", () => portfolio.player.getState().feet.x > 1.5);
    await tab.screenshot("portfolio_dropped");
    assertEquals(tab.errors, []);
  });

  await test.step("a model that the import refuses leads back to the gallery", async () => {
    await files.drop("odd.glb");
    await trouble("userData.collider must be one of");
    await page.waitForFunction(() => portfolio.engine.grid.getObstacle("lift") !== undefined);
  });
});

Deno.test(
  "Draco and meshopt load from the site alone",
  { ignore: !hasData("meshes") },
  async () => {
    await using tab = await openPortfolio({ viewport: { width: 320, height: 320 } });
    const hosts = new Set<string>();
    tab.page.on("request", (request) => hosts.add(new URL(request.url()).origin));
    for (const path of ["optimised/gt_meshopt.glb", "testMap.glb"]) {
      await tab.page.locator("input[type=file]").setInputFiles(dataPath(`meshes/${path}`));
      await tab.page.getByRole("heading", { name: path.split("/").at(-1) }).waitFor();
      await tab.page.locator("#report").waitFor();
      await tab.frames(3);
      assert(await tab.page.evaluate(() => portfolio.player.getState().isGrounded), path);
    }
    assertEquals([[...hosts], tab.errors], [[new URL(tab.page.url()).origin], []]);
  },
);

Deno.test("with no WebGL the gallery says so", async () => {
  await using tab = await openExample("portfolio", {
    prelude: () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, kind: string) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      } as typeof getContext;
    },
  });
  assertStringIncludes(await tab.page.getByRole("alert").innerText(), "WebGL 2");
  assertEquals(tab.errors, []);
});
