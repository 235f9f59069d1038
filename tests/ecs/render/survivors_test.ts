// The rules of examples/survivors, which need no page.

import { assert, assertEquals, assertGreater } from "@std/assert";
import { AIComponent, HealthComponent, TransformComponent } from "../../../ecs/mod.ts";
import { HALF } from "../../../examples/survivors/arena.ts";
import { Game, NIGHT } from "../../../examples/survivors/game.ts";
import { Random } from "../../support/random.ts";

Deno.test("A well-armed survivor sees the dawn, and nothing leaves the garden", () => {
  const { random } = Math, seeded = new Random(1);
  Math.random = () => seeded.next();
  try {
    const game = new Game(NIGHT - 10), foes = game.scene.query(AIComponent);
    Object.assign(game.ranks, { spark: 5, moon: 5, sun: 5, wisp: 5 });
    game.player.getComponent(HealthComponent).invulnerable = true;
    for (let frame = 0; frame < 150 && game.state !== "won"; frame++) {
      game.choose(0);
      game.advance(0.1, { x: Math.cos(frame / 10), y: Math.sin(frame / 10) });
      for (const foe of foes) {
        const { x, y } = foe.getComponent(TransformComponent);
        assert(Math.max(Math.abs(x), Math.abs(y)) < HALF - 1);
      }
    }
    game.advance(0.1, { x: 0, y: 0 });
    assertEquals([game.state, foes.size], ["won", 0]);
    assertGreater(game.kills, 20);
    assertGreater(game.level, 1);
  } finally {
    Math.random = random;
  }
});
