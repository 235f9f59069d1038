// Opens pages in headless Chromium, with software WebGL, for `deno task test:browser [file]`.
//
//   Deno.test("the platformer starts", async () => {
//     await using tab = await openExample("platformer");
//     await tab.page.keyboard.press("Space");
//     await tab.screenshot("platformer");
//     assertEquals(tab.errors, []);
//   });

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";
import { serveExamples } from "../../scripts/demo_server.ts";
import { bundle, listExamples } from "../../scripts/site.ts";
import { ROOT } from "../support/data.ts";

/** An open page with its own browser and server. Declare it with `await using`, or call `close`. */
export interface Tab extends AsyncDisposable {
  page: Page;
  /** Console errors and uncaught exceptions so far. A file that fails to load is one. */
  errors: string[];
  /** Console warnings so far. */
  warnings: string[];
  /** Waits until the page has drawn this many more frames. */
  frames(count?: number): Promise<void>;
  /** Puts a finger down on a point, or on the middle of what a selector finds. */
  touch(where: string | { x: number; y: number }): Promise<Finger>;
  /** Saves dist/screenshots/<name>.png, and returns its path. */
  screenshot(name: string): Promise<string>;
  close(): Promise<void>;
}

export interface TabOptions {
  /** Size of the page in pixels. Software WebGL slows with its area. Default: 960 × 540. */
  viewport?: { width: number; height: number };
  /** Added to the address, such as "?seed=1". */
  query?: string;
  /** Whether it is a phone, with a touch screen and by default 360 × 640 pixels. */
  phone?: boolean;
  /** The folder to serve, in place of examples/. */
  folder?: string;
  /** An arrow function that runs in the page before its own scripts. */
  prelude?: () => void;
}

/** A finger on a phone's screen. Several can be down at once. */
export interface Finger {
  /** Slides it to this many pixels from where it came down. */
  slide(dx: number, dy: number): Promise<void>;
  lift(): Promise<void>;
}

const DESKTOP = { width: 960, height: 540 }, PHONE = { width: 360, height: 640 };

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "chrome", "chrome.exe"];

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** Software WebGL on a busy machine can take many seconds over one frame. */
const TIMEOUT_MS = 90_000;

const BLANK_PAGE = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>html, body, #root { height: 100%; margin: 0; } #root:empty { display: none; }</style>
<div id="root"></div>
<script type="module" src="main.js"></script>`;

function findChromium(): string {
  const named = Deno.env.get("SIDLE_CHROMIUM");
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter((folder) => folder !== "");
  const onPath = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = (named ? [named] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    (named ? `SIDLE_CHROMIUM is ${named}, which does not exist. ` : "Chromium is not on PATH. ") +
      "Install it (on Debian: `sudo apt-get install chromium`), or set SIDLE_CHROMIUM to the " +
      "full path of a Chromium or Chrome program.",
  );
}

/** Playwright can only tap, so fingers go through Chromium's own protocol. */
async function touchScreenOf(page: Page): Promise<Tab["touch"]> {
  const session = await page.context().newCDPSession(page);
  const fingers = new Set<{ id: number; x: number; y: number }>();
  let lastId = 0;
  const send = async (type: "touchStart" | "touchMove" | "touchEnd", touchPoints = [...fingers]) =>
    void await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const middleOf = async (selector: string) => {
    await page.locator(selector).waitFor();
    const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
  return async (where) => {
    const { x, y } = typeof where === "string" ? await middleOf(where) : where;
    const finger = { id: ++lastId, x, y };
    fingers.add(finger);
    await send("touchStart");
    return {
      slide(dx, dy) {
        Object.assign(finger, { x: x + dx, y: y + dy });
        return send("touchMove");
      },
      lift() {
        fingers.delete(finger);
        return send("touchEnd", [finger]);
      },
    };
  };
}

/** Opens `path` on a new server. `files` stand in for the server's, by path. */
async function open(
  path: string,
  { phone = false, viewport = phone ? PHONE : DESKTOP, query = "", prelude, folder }: TabOptions,
  files: Record<string, { contentType: string; body: string }> = {},
): Promise<Tab> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const server = serveExamples(0, folder);
  const close = async (): Promise<void> => {
    await browser.close();
    await server.close();
  };
  try {
    const page = await browser.newPage({ viewport, hasTouch: phone, isMobile: phone });
    if (prelude) await page.addInitScript(prelude);
    page.setDefaultTimeout(TIMEOUT_MS);
    const errors: string[] = [], warnings: string[] = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      if (message.type() === "warning") warnings.push(message.text());
    });
    for (const [name, file] of Object.entries(files)) {
      await page.route((url) => url.pathname === `/${name}`, (route) => route.fulfill(file));
    }
    await page.goto(server.url + path + query);
    return {
      page,
      errors,
      warnings,
      frames: (count = 1) =>
        page.evaluate(async (count) => {
          for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
        }, count),
      touch: await touchScreenOf(page),
      async screenshot(name) {
        const file = join(ROOT, "dist/screenshots", `${name}.png`);
        await page.screenshot({ path: file });
        return file;
      },
      close,
      [Symbol.asyncDispose]: close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Opens examples/<name>, as `deno task demo` serves it. */
export async function openExample(name: string, options: TabOptions = {}): Promise<Tab> {
  if (!listExamples(options.folder).includes(name)) {
    throw new Error(`There is no examples/${name}/index.html`);
  }
  return await open(`${name}/`, options);
}

/** Runs a .ts or .tsx module in a blank page, which holds a full-size `<div id="root">`. */
export async function openModule(module: URL, options: TabOptions = {}): Promise<Tab> {
  return await open("test-page/", options, {
    "test-page/": { contentType: "text/html", body: BLANK_PAGE },
    "test-page/main.js": {
      contentType: "text/javascript",
      body: await bundle(fileURLToPath(module)),
    },
  });
}
