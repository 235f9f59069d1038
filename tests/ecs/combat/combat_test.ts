import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertGreater,
  assertStrictEquals,
} from "@std/assert";
import {
  AIComponent,
  BulletComponent,
  ColliderComponent,
  DamageComponent,
  HealthComponent,
  HealthSystem,
  PlayerControllerComponent,
  TransformComponent,
  VelocityComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "../../../ecs/mod.ts";
import { TileGrid } from "../../../pathfinding/tiles/mod.ts";
import { agent, at, bullet, healthOf, heavy, mortal, placed, record } from "../support.ts";
import { run, topDown, wall } from "../support.ts";
import { testEngines } from "../engines.ts";

testEngines(
  "A piercing bullet hits both tiers in order, passes sensors and stops at a wall",
  () => {
    for (const speed of [6, 6000]) {
      const scene = topDown(), hits = record(scene, "hit");
      const beyond = mortal(agent(scene, 12, 0)), barrier = wall(scene, 9, 0, 0.01, 3);
      const targets = [mortal(agent(scene, 2, 0)), mortal(heavy(scene, 4, 0)), agent(scene, 6, 0)];
      heavy(scene, 0.5, 0, { isSensor: true }, "static");
      const shot = bullet(scene, 0, 0, speed, { pierce: true, maxHits: Infinity });
      run(scene, 150);
      assertEquals(hits.map(({ entity }) => entity.id), [...targets, barrier].map(({ id }) => id));
      assertEquals(hits.map(({ damage }) => damage), [10, 10, 0, 0]);
      assertAlmostEquals(hits[3].x, 8.99, 1e-9);
      assertEquals([shot.isValid, healthOf(beyond)], [false, 100]);
    }
  },
);

Deno.test("A bullet ends with its lifetime, and hits nothing on the way of a teleport", () => {
  const scene = topDown(), enemy = mortal(agent(scene, 5, 0));
  const shot = bullet(scene, 0, 0, 1, { lifetime: 0.5 });
  run(scene, 1);
  shot.getComponent(TransformComponent).teleport(10, 0);
  run(scene, 28);
  assertAlmostEquals(shot.getComponent(BulletComponent).timeAlive, 29 / 60, 1e-9);
  run(scene, 1);
  assertEquals([shot.isValid, healthOf(enemy)], [false, 100]);
});

Deno.test("A bullet that the game's own system moves is swept from its first step", () => {
  const scene = topDown(), enemy = mortal(agent(scene, 5, 0)), shot = bullet(scene, 0, 0, 0);
  scene.addSystem({ onUpdate: () => shot.getComponent(TransformComponent).x += 10 });
  run(scene, 1);
  assertEquals(healthOf(enemy), 90);
});

testEngines("A bullet knocks either tier back along its path", () => {
  for (const spawn of [heavy, agent]) {
    const scene = topDown(), target = spawn(scene, 2, 0);
    bullet(scene, 0, 0.3, 600, { knockback: 5 });
    run(scene, 10);
    assertGreater(at(target).x, 2.3);
    assertEquals(at(target).y, 0);
  }
});

Deno.test("Health stays in range, and invulnerability lasts as long as it says", () => {
  const scene = topDown(), system = scene.getSystem(HealthSystem), entity = scene.createEntity();
  const health = entity.addComponent(HealthComponent, {
    maxHealth: 40,
    invulnerabilityDuration: 0.5,
  });
  assertEquals([system.applyDamage(entity, 10), system.applyDamage(entity, 10)], [10, 0]);
  run(scene, 29);
  assertEquals(system.applyDamage(entity, 10), 0);
  run(scene, 1);
  assertEquals([system.applyDamage(entity, 10), system.getHealthFraction(entity)], [10, 0.5]);
  assertEquals(system.heal(entity, 99), 20);
  health.invulnerable = true;
  assertEquals(system.applyDamage(entity, 99, { ignoreInvulnerability: true }), 40);
  assert(entity.isValid && !system.isAlive(entity));
  run(scene, 1);
  assertEquals([entity.isValid, system.applyDamage(entity, 1)], [false, 0]);
});

Deno.test("A death listener reads the entity and its killer, and may revive it", () => {
  const scene = topDown(), system = scene.getSystem(HealthSystem), seen: unknown[] = [];
  const hero = mortal(placed(scene, 3, 4)), killer = scene.createEntity();
  scene.on("death", ({ entity, source }) => {
    if (seen.push(at(entity), source === killer) === 2) system.heal(entity, 5);
  });
  for (const alive of [true, false]) {
    system.applyDamage(hero, 1000, { source: killer });
    run(scene, 2);
    assertEquals(hero.isValid, alive);
  }
  assertEquals(seen, [{ x: 3, y: 4 }, true, { x: 3, y: 4 }, true]);
});

Deno.test("Damage reflected from listener to listener does not overflow the stack", () => {
  const scene = topDown(), system = scene.getSystem(HealthSystem);
  const [a, b] = [1, 2].map(() => mortal(scene.createEntity(), 20_000));
  scene.on("hit", ({ entity, source }) => system.applyDamage(source!, 1, { source: entity }));
  system.applyDamage(a, 1, { source: b });
  assertEquals([healthOf(a), healthOf(b)], [0, 0]);
});

testEngines("Contact damage crosses every pair of tiers, once in each cooldown", () => {
  for (const spawnDealer of [heavy, agent]) {
    for (const spawnTarget of [heavy, agent]) {
      const scene = topDown(), hits = record(scene, "hit");
      const target = mortal(spawnTarget(scene, 0, 0));
      const dealer = spawnDealer(scene, 0.99, 0);
      dealer.addComponent(DamageComponent, { amount: 7 });
      dealer.addComponent(AIComponent, { target });
      run(scene, 90);
      assertEquals(healthOf(target), 79);
      assertStrictEquals(hits[0].source, dealer);
    }
  }
});

testEngines("A horde does not hurt itself, and a mask spares allies", () => {
  const scene = topDown(), hits = record(scene, "hit");
  for (const x of [0, 0.9]) mortal(agent(scene, x, 0)).addComponent(DamageComponent);
  for (const x of [9, 9.9]) {
    mortal(heavy(scene, x, 0)).addComponent(DamageComponent, { maskBits: 2 });
  }
  run(scene, 10);
  assertEquals(hits, []);
});

testEngines("An aura and a sensor hurt both tiers, and never their owner", () => {
  for (const isAura of [true, false]) {
    const scene = topDown(), owner = mortal(heavy(scene, 0, 0));
    const victims = [heavy(scene, 2, 0), agent(scene, -2, 0), agent(scene, 0, 4)].map((e) =>
      mortal(e)
    );
    const hazard = isAura ? placed(scene, 0, 0) : heavy(scene, 0, 0, {}, "static");
    if (!isAura) hazard.addComponent(ColliderComponent, { radius: 2, isSensor: true });
    hazard.addComponent(DamageComponent, { owner, cooldown: 0, amount: 1, radius: isAura ? 2 : 0 });
    run(scene, 5);
    assertEquals([owner, ...victims].map(healthOf), [100, 95, 95, 100]);
  }
});

Deno.test("Gems in reach fly to the nearest collector, however many there are", () => {
  for (const count of [2, 30]) {
    const scene = topDown(), events = record(scene, "xpCollected");
    const collectors = Array.from(
      { length: count },
      (_, i) => placed(scene, 20 * i, 0).addComponent(XPCollectorComponent, { magnetBonus: i }),
    );
    const gems = [[2.9, 1], [3.1, 10], [16.1, 100]].map(([x, xpValue]) =>
      placed(scene, x, 0).addComponent(XPGemComponent, { xpValue, moveSpeed: 1000 })
    );
    run(scene, 60);
    assertEquals([collectors[0].xp, collectors[1].xp], [1, 100]);
    assertFalse(gems[1].isAttracted);
    gems[1].isAttracted = true;
    run(scene, 1);
    assertEquals(events.map(({ amount }) => amount), [1, 100, 10]);
    assertEquals(scene.entityCount, count);
  }
});

testEngines(
  "The player is no faster on a diagonal, and may take time to speed up",
  ({ rounding }) => {
    const scene = topDown(), player = heavy(scene, 0, 0);
    const controller = player.addComponent(PlayerControllerComponent, {
      directionX: 1,
      directionY: 1,
    });
    run(scene, 60);
    assertAlmostEquals(Math.hypot(at(player).x, at(player).y), 5, rounding);
    Object.assign(controller, { directionX: 0, directionY: 0, acceleration: 5 });
    run(scene, 30);
    assertAlmostEquals(player.getComponent(VelocityComponent).x, 2.5 * Math.SQRT1_2, 1e-9);
  },
);

Deno.test("An AI idles, chases, attacks and flees by its ranges and its health", () => {
  const scene = topDown(), target = placed(scene, 20, 0), enemy = mortal(agent(scene, 0, 0));
  const ai = enemy.addComponent(AIComponent, {
    target,
    detectionRange: 10,
    attackRange: 3,
    fleeRange: 1,
    fleeHealth: 0.5,
  });
  const response = (distance: number): unknown => {
    target.getComponent(TransformComponent).x = at(enemy).x + distance;
    run(scene, 1);
    return `${ai.state} ${enemy.getComponent(VelocityComponent).x.toFixed(1)}`;
  };
  assertEquals([20, 8, 2, 0.5].map(response), ["idle 0.0", "chase 3.0", "attack 0.0", "flee -3.0"]);
  enemy.getComponent(HealthComponent).currentHealth = 40;
  assertEquals(response(8), "flee -3.0");
  scene.destroyEntity(target);
  run(scene, 1);
  assertEquals([ai.state, ai.target], ["idle", null]);
});

testEngines("A horde follows a tile grid's flow field round a wall", () => {
  const scene = topDown(),
    target = placed(scene, 17, 2),
    grid = new TileGrid({ width: 20, height: 20 });
  wall(scene, 10, 7, 1, 7);
  for (let y = 0; y < 14; y++) for (const x of [9, 10]) grid.setBlocked(x, y, true);
  const flowField = grid.flowField(at(target));
  const horde = Array.from({ length: 20 }, (_, i) => {
    const member = agent(scene, 2 + i % 5, 2 + i / 5, { radius: 0.4 });
    return member.addComponent(AIComponent, { target, flowField }).entity;
  });
  run(scene, 900);
  assertEquals(horde.map(at).filter(({ x, y }) => Math.hypot(x - 17, y - 2) > 3), []);
});
