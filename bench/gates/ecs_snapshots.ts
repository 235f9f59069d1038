import { restoreScene, snapshotScene } from "../../ecs/mod.ts";
import { topDown } from "../../tests/ecs/support.ts";
import { addHorde, addLightEntities, ratioInTurns } from "../support/ecs_scenes.ts";
import type { Gate } from "../support/gates.ts";

export const GATES: Gate[] = [{
  name: "Snapshot and restore of 2,000 agents and 50,000 light entities, over one step",
  unit: "times",
  limit: 4,
  measure() {
    const scene = topDown();
    addHorde(scene, 2000, "crowd");
    addLightEntities(scene, 50_000);
    // A step comes between any two snapshots, so every moving thing has changed.
    return ratioInTurns(() => restoreScene(scene, snapshotScene(scene)), () => scene.step(), 200);
  },
}];
