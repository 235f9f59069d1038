import { assertEquals, assertStrictEquals } from "@std/assert";
import {
  BulletComponent,
  ColliderComponent,
  type ComponentType,
  type ComponentValues,
  createScene,
  HealthComponent,
  PhysicsSystem,
  RigidbodyComponent,
  Scene,
  TransformComponent,
  VelocityComponent,
  XPGemComponent,
} from "../../ecs/mod.ts";
import { bodyOf, heavy, topDown } from "./support.ts";

function assertDefaults<Data extends object>(
  type: ComponentType<Data>,
  expected: ComponentValues<NoInfer<Data>>,
): void {
  const view = new Scene().createEntity().addComponent(type);
  for (const [name, value] of Object.entries(expected)) {
    assertStrictEquals<unknown>(view[name as keyof Data], value, `${type.name}.${name}`);
  }
}

Deno.test("The built-in components start from their documented defaults", () => {
  assertDefaults(TransformComponent, { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 });
  assertDefaults(RigidbodyComponent, { type: "dynamic", fixedRotation: false, gravityScale: 1 });
  assertDefaults(ColliderComponent, {
    shape: "circle",
    radius: 0.5,
    density: 1,
    friction: 0.3,
    restitution: 0,
    categoryBits: 1,
    maskBits: 0xffff,
    groupIndex: 0,
    isSensor: false,
  });
  assertDefaults(VelocityComponent, { x: 0, y: 0, drag: 0, maxSpeed: 1000 });
  assertDefaults(BulletComponent, {
    owner: null,
    damage: 10,
    lifetime: 5,
    timeAlive: 0,
    pierce: false,
    maxHits: 1,
    hitsRemaining: 1,
    radius: 0,
  });
  assertDefaults(XPGemComponent, {
    xpValue: 1,
    attractionRadius: 3,
    moveSpeed: 10,
    isAttracted: false,
  });
  assertDefaults(HealthComponent, {
    maxHealth: 100,
    currentHealth: 100,
    invulnerable: false,
    invulnerabilityTimer: 0,
    invulnerabilityDuration: 0,
  });
});

Deno.test("A bare scene has no systems, and a standard one has the Earth's gravity", () => {
  assertEquals(new Scene().systems, []);
  const { x, y } = createScene().getSystem(PhysicsSystem).getWorld().getGravity();
  assertEquals([x, y], [0, -9.81]);
});

Deno.test("Continuous collision is off until it is asked for, before or after the body is made", () => {
  const scene = topDown(), early = heavy(scene, 0, 0), late = heavy(scene, 5, 0);
  early.getComponent(RigidbodyComponent).continuous = true;
  scene.update(0);
  assertEquals([bodyOf(early).isBullet(), bodyOf(late).isBullet()], [true, false]);
  late.getComponent(RigidbodyComponent).continuous = true;
  assertEquals(bodyOf(late).isBullet(), true);
});
