// The game that scene_v1.bin was saved from. That file is never written again: every release opens it.

import * as ecs from "../../../ecs/mod.ts";
import { TileMap } from "../../../platformer/mod.ts";

export const BagComponent = ecs.defineComponent("BagComponent", {
  coins: 0,
  friend: ecs.field.entity(),
  items: ecs.field.value<unknown>(() => null),
});

export function setUpVersion1(): { scene: ecs.Scene; hero: ecs.Entity } {
  const scene = ecs.createScene({ gravity: { x: 0, y: 0 } });
  ecs.addTileMap(scene, TileMap.fromText(["#########", "#.......#", "#########"]));
  const hero = scene.spawn([[ecs.CrowdAgentComponent], [ecs.HealthComponent]], { x: 1.5, y: -1.5 });
  return { scene, hero };
}
