// A user's program for the third job: run up a slope to a wall.

import { PlatformerController, PlatformerWorld, TileMap } from "@sidle/physics/platformer";

const world = new PlatformerWorld(TileMap.fromText(["........#", "..../####", "#########"]));
const hero = world.addActor({ x: 0, y: 0, width: 12, height: 14 });
const controller = new PlatformerController(hero);
for (let frame = 0; frame < 120; frame++) {
  controller.setInput({ right: true });
  world.update(1 / 60);
}
console.log(hero.x, hero.y, hero.body.onWallRight);
