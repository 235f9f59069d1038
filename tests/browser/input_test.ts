import { assert, assertEquals } from "@std/assert";
import type { platformerControls } from "../../input/mod.ts";
import { openModule } from "./support.ts";

declare const controls: ReturnType<typeof platformerControls>;

const FIXTURE = new URL("fixtures/controls.ts", import.meta.url);

Deno.test("on a phone, the stick and a button each follow their own finger", async () => {
  await using tab = await openModule(FIXTURE, { phone: true });
  const read = async () => {
    await tab.frames(2);
    const { x, y, jump } = await tab.page.evaluate(() => controls.read());
    return [Math.round(x * 100) / 100, Math.round(y * 100) / 100, jump];
  };
  const stick = await tab.touch(".sidle-stick");
  await stick.slide(90, -120);
  assertEquals(await read(), [0.6, -0.8, false]);
  const jump = await tab.touch("[data-button=jump]");
  assertEquals(await read(), [0.6, -0.8, true]);
  await tab.screenshot("input");
  await stick.lift();
  assertEquals(await read(), [0, 0, true]);
  await jump.lift();
  assertEquals(await read(), [0, 0, false]);
  await (await tab.touch("[data-button=jump]")).lift();
  assertEquals([await read(), await read()], [[0, 0, true], [0, 0, false]]);

  const restart = tab.page.locator("[data-button=restart]"), box = (await restart.boundingBox())!;
  assertEquals(await restart.textContent(), "<b>R</b>");
  assert(box.x > 0 && box.x + box.width < 360 && box.y + box.height < 640);
  await tab.page.evaluate(() => controls.dispose());
  assertEquals([await tab.page.locator(".sidle-controls").count(), tab.errors], [0, []]);
});

Deno.test("on a desktop, the stick comes with the first touch", async () => {
  await using tab = await openModule(FIXTURE);
  await tab.page.mouse.click(100, 100);
  assertEquals(await tab.page.evaluate(() => controls.isTouch), false);
  await (await tab.touch({ x: 100, y: 100 })).lift();
  await tab.page.locator(".sidle-stick").waitFor();
  assertEquals([await tab.page.evaluate(() => controls.isTouch), tab.errors], [true, []]);
});
