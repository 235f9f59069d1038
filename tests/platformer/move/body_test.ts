import { assert, assertAlmostEquals, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { checkAabbCollision, getCollisionSide, PhysicsBody } from "../../../platformer/mod.ts";
import { flags, rect, TICK } from "../support.ts";

function grounded(speed: number): PhysicsBody {
  const body = new PhysicsBody();
  body.onGround = true;
  body.velocity.x = speed;
  return body;
}

Deno.test("one tick of gravity gives 0.8, and the fall speed stops at 15", () => {
  const body = new PhysicsBody();
  body.applyGravity(TICK);
  assertEquals(body.velocity, { x: 0, y: 0.8 });
  for (let i = 0; i < 100; i++) body.applyGravity(TICK);
  assertEquals(body.velocity.y, 15);
});

Deno.test("gravity follows its options, and spares a grounded or a weightless body", () => {
  const light = new PhysicsBody({ gravity: 0.25, maxFallSpeed: 1 });
  light.applyGravity(2 * TICK);
  assertEquals(light.velocity.y, 0.5);
  light.applyGravity(1);
  assertEquals(light.velocity.y, 1);
  const weightless = Object.assign(new PhysicsBody(), { gravityEnabled: false });
  for (const body of [grounded(0), weightless]) {
    body.applyGravity(TICK);
    assertEquals(body.velocity.y, 0);
  }
});

Deno.test("friction slows a grounded body by the same amount at any frame rate", () => {
  for (const rate of [30, 60, 240]) {
    const body = grounded(-10);
    for (let i = 0; i < rate / 10; i++) body.applyFriction(0.2, 1 / rate);
    assertAlmostEquals(body.velocity.x, -10 * 0.8 ** 6, 1e-12);
  }
});

Deno.test("friction stops a slow body, never turns one round, and does nothing in the air", () => {
  for (
    const [speed, friction, dt] of [[0.11, 0.2, TICK], [10, 0.9, 5], [-10, 1, TICK / 4], [
      10,
      1.5,
      TICK,
    ]]
  ) {
    const body = grounded(speed);
    body.applyFriction(friction, dt);
    assertEquals(body.velocity.x, 0);
  }
  const flying = grounded(10);
  flying.onCeiling = flying.onWallLeft = flying.onWallRight = true;
  flying.resetCollisionFlags();
  flying.applyFriction(0.5, TICK);
  assertEquals([flying.velocity.x, flags(flying)], [10, []]);
});

Deno.test("boxes overlap, unless they are apart or only touch", () => {
  assert(checkAabbCollision(rect(0, 0, 10, 10), rect(5, 5, 10, 10)));
  assertFalse(checkAabbCollision(rect(0, 0, 10, 10), rect(20, 20, 10, 10)));
  assertFalse(checkAabbCollision(rect(0, 0, 10, 10), rect(10, 0, 10, 10)));
  assertFalse(checkAabbCollision(rect(0, 10, 10, 10), rect(0, 0, 10, 10)));
});

Deno.test("getCollisionSide gives the shallowest face that the velocity could have come through", () => {
  const fixed = rect(0, 0, 16, 16), corner = rect(-7, -5, 8, 8);
  const side = (moving = corner, x = 0, y = 0) => getCollisionSide(moving, fixed, { x, y });
  assertEquals(side(corner, 1, 1), { side: "left", overlap: 1 });
  assertEquals(side(corner, 0, 1), { side: "top", overlap: 3 });
  assertEquals(side(corner), { side: "left", overlap: 1 });
  assertEquals(side(rect(14, 4, 8, 8), -1, -1), { side: "right", overlap: 2 });
  assertEquals(side(rect(4, 15, 8, 8), -1, -1), { side: "bottom", overlap: 1 });
  assertEquals(side(rect(16, 0, 8, 8), -1, 0), { side: "none", overlap: 0 });
});

Deno.test("a body refuses bad numbers by name, and is unchanged", () => {
  const body = grounded(3);
  assertThrows(() => new PhysicsBody({ gravity: NaN }), RangeError, "gravity must be a finite");
  assertThrows(() => new PhysicsBody({ maxFallSpeed: -1 }), RangeError, "maxFallSpeed");
  assertThrows(
    () => body.applyGravity(NaN),
    RangeError,
    "dt must be a finite number, received NaN",
  );
  assertThrows(() => body.applyGravity(-1), RangeError, "dt must be at least 0, received -1");
  assertThrows(() => body.applyFriction(-1, TICK), RangeError, "friction must be at least 0");
  assertThrows(
    () => checkAabbCollision(rect(0, 0, -1, 1), rect(0, 0, 1, 1)),
    RangeError,
    "a.width",
  );
  assertEquals(body, grounded(3));
});

Deno.test("a body may fall without a limit", () => {
  const body = new PhysicsBody({ gravity: 1, maxFallSpeed: Infinity });
  body.applyGravity(10);
  assertEquals(body.velocity.y, 600);
});
