// The small game that version_1.snapshot was taken from. Its set-up must never change.

import { PlatformerController, PlatformerWorld, TileMap } from "../../../platformer/mod.ts";
import { rect } from "../support.ts";

/** A value that is not JSON, which the bytes know by name. */
export const SPRITE = new Map([["frame", 3]]);

export function setUpScene() {
  const map = TileMap.fromText(["#........#", "#........#", "#...^..../", "##########"]);
  const removeRail = map.addShape({ polyline: [{ x: 100, y: 10 }, { x: 130, y: 4 }] });
  const world = new PlatformerWorld(map);
  const hero = world.addActor(rect(20, 34, 12, 14), { class: "hero", properties: { SPRITE } });
  const controller = new PlatformerController(hero, { airJumps: 2, ledgeGrab: true });
  controller.addMove("hover", {
    state: { fuel: 100 },
    starts: ({ pressed }) => pressed.up,
    tick({ velocity, state }) {
      velocity.y = 0;
      return --state.fuel > 0;
    },
  });
  const coin = world.addPickup(rect(40, 40, 4, 4), { class: "coin" });
  const lift = world.addSolid(rect(90, 30, 24, 4), { kind: "oneWay" });
  world.on("tick", () => lift.moveBy(0.25, 0));
  world.on("pickup", ({ pickup }) => world.remove(pickup));
  return { map, world, hero, controller, coin, lift, removeRail };
}

/** Plays it to the moment of the snapshot. */
export function playScene(): ReturnType<typeof setUpScene> {
  const scene = setUpScene(), { map, world, hero, controller } = scene;
  world.step();
  map.set(1, 0, { kind: "ladder", class: "vine", properties: { grip: Infinity } });
  map.set(0, 0, null);
  map.addShape(rect(60, 2, 9, 3), { kind: "hazard" });
  scene.removeRail();
  world.addActor(rect(94, 0, 8, 8), { class: "crate", pushable: true, categoryBits: 3 });
  world.addZone(rect(12, 0, 6, 6), { class: "sword", follow: hero, maskBits: 2 });
  for (let tick = 0; tick < 20; tick++) {
    controller.setInput({ right: true, jump: tick >= 14, up: tick >= 17 });
    world.step();
  }
  world.addProjectile(rect(20, 20, 2, 2), { x: 3, y: -1 }, { owner: hero, gravity: 0.5 });
  world.update(1.5 / 60);
  return scene;
}
