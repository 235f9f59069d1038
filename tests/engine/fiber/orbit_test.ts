import { assertAlmostEquals } from "@std/assert";
import { Orbit } from "../../../engine/fiber/orbit.ts";

Deno.test("a drag ends when its button is up, even if the release was never reported", () => {
  const element = Object.assign(new EventTarget(), { style: {} }) as unknown as HTMLElement;
  const orbit = new Orbit(), stop = orbit.listen(element, false);
  const pointer = (type: string, clientX: number, buttons: number): Event =>
    Object.assign(new Event(type), { pointerId: 1, clientX, clientY: 0, buttons });
  element.dispatchEvent(pointer("pointerdown", 0, 2));
  dispatchEvent(pointer("pointermove", 100, 2));
  dispatchEvent(pointer("pointermove", 300, 0));
  stop();
  assertAlmostEquals(orbit.yaw, -0.6, 1e-9);
});
