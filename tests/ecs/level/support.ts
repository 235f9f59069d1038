import type { Scene } from "../../../ecs/mod.ts";
import { topDown } from "../support.ts";

export function onBothEngines(
  name: string,
  test: (topDown: (unitsPerMeter?: number) => Scene) => void | Promise<void>,
  ignore = false,
): void {
  Deno.test(name, { ignore }, () => test(topDown));
}
