// The rules of examples/survivors, which need no page.

import { assert, assertEquals, assertGreater } from "@std/assert";
import {
  AIComponent,
  DamageComponent,
  HealthComponent,
  HealthSystem,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { Barrel, HALF } from "../../../examples/survivors/arena.ts";
import { Game, NIGHT } from "../../../examples/survivors/game.ts";
import { loadTiled } from "../../../platformer/levels/mod.ts";
import { may } from "../../support/data.ts";
import { Random } from "../../support/random.ts";
import { at } from "../support.ts";

const ignore = !may("read"),
  GARDEN = new URL("../../../examples/survivors/garden.tmx", import.meta.url);

Deno.test(
  "A well-armed survivor sees the dawn, and nothing leaves the garden",
  { ignore },
  async () => {
    const garden = await loadTiled(Deno.readFileSync(GARDEN));
    const { random } = Math, seeded = new Random(1);
    Math.random = () => seeded.next();
    try {
      const game = new Game(garden, NIGHT - 10), foes = game.scene.query(AIComponent);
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
  },
);

Deno.test(
  "The flail whirls, barrels set each other off, and a saved night goes on",
  { ignore },
  async () => {
    const garden = await loadTiled(Deno.readFileSync(GARDEN)),
      game = new Game(garden, 90),
      { scene } = game;
    const ball = scene.query(DamageComponent).first!,
      barrels = scene.query(Barrel),
      quarters = new Set<string>();
    Object.assign(game.ranks, { moon: 1, sun: 1, wisp: 1 });
    game.state = "playing";
    const count = barrels.size;
    scene.getSystem(HealthSystem).applyDamage(barrels.first!, 10);
    for (let frame = 0; frame < 30; frame++) {
      game.advance(0.1, { x: 0, y: 0 });
      const dx = at(ball).x - at(game.player).x, dy = at(ball).y - at(game.player).y;
      assert(Math.hypot(dx, dy) < 2.4);
      quarters.add(`${dx > 0} ${dy > 0}`);
    }
    assertEquals(quarters.size, 4);
    assertGreater(count - barrels.size, 1);
    const resumed = new Game(garden),
      facts = (
        { scene, seconds, ranks, player }: Game,
      ) => [scene.entityCount, seconds, ranks, at(player)];
    resumed.resume(game.save());
    assertEquals([resumed.state, facts(resumed)], ["paused", facts(game)]);
    resumed.togglePause();
    resumed.advance(0.1, { x: 1, y: 0 });
    assertGreater(resumed.seconds, game.seconds);
  },
);
