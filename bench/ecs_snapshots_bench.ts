// Snapshots of a scene beside its step. `-- large` runs ten times the size.

import { restoreScene, snapshotScene } from "../ecs/mod.ts";
import { topDown } from "../tests/ecs/support.ts";
import { addHorde, addLightEntities } from "./support/ecs_scenes.ts";

const scale = Deno.args.includes("large") ? 10 : 1, scene = topDown();
const group = `${2000 * scale} agents and ${50_000 * scale} light entities`;
addHorde(scene, 2000 * scale, "crowd");
addLightEntities(scene, 50_000 * scale);

Deno.bench("a step", { group, baseline: true }, () => scene.step());
Deno.bench("snapshot and restore, after a step", { group }, (timer) => {
  scene.step();
  timer.start();
  restoreScene(scene, snapshotScene(scene));
  timer.end();
});
Deno.bench("snapshot and bytes", { group }, () => void snapshotScene(scene).toBytes());
Deno.bench("snapshot and hash", { group }, () => void snapshotScene(scene).hash());
