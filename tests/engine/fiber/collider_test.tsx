import { Box, Floor, mount } from "./support.tsx";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { useFrame } from "@react-three/fiber";
// @ts-types="@types/react"
import { createRef, type ReactNode, useRef } from "react";
// @ts-types="@types/three"
import type { Group } from "three";
import type { CharacterController } from "../../../controller/mod.ts";
import { Character, Collider, Level, Physics } from "../../../engine/fiber/mod.ts";
import { PhysicsEngine } from "../../../engine/mod.ts";

/** A deck of two meshes, one of them round, that rises and turns with the group above it. */
function Carousel(): ReactNode {
  const group = useRef<Group>(null!);
  useFrame((_, delta) => {
    group.current.position.y += delta;
    group.current.rotation.y += 2 * delta;
  });
  return (
    <group ref={group}>
      <Collider id="deck" position={[1, 0, 0]}>
        <Box size={[4, 0.2, 4]} position={[0, -0.1, 0]} />
        <mesh position={[-1, 0, 1]}>
          <sphereGeometry args={[0.4]} />
        </mesh>
        <group name="spot" position={[1, 0, 0]} />
      </Collider>
    </group>
  );
}

Deno.test("a rider stays on its spot on every frame, also of a collider that is mounted late", async () => {
  const scene = (hasDeck: boolean) => (
    <Physics>
      <Character position={[2, 0, 0]}>
        <group name="rider" />
      </Character>
      {hasDeck && <Carousel />}
    </Physics>
  );
  await using root = await mount(scene(false));
  await root.frames(3);
  await root.render(scene(true));
  await root.frames(30);
  const offset = () => root.find("spot").worldToLocal(root.placeOf("rider"));
  const first = offset();
  assertAlmostEquals(first.y, 0, 2e-3);
  await root.frames(200, () => assert(offset().distanceTo(first) < 2e-3, `${offset().toArray()}`));
  assert(root.placeOf("rider").y > 3);
});

Deno.test("a collider with mass is drawn where it is pushed", async () => {
  const engine = new PhysicsEngine();
  const scene = () => (
    <Physics engine={engine}>
      <group position={[0, 0, -1]} rotation-y={Math.PI / 2}>
        <Collider id="crate" mass={20} position={[0, 0.5, 0]}>
          <Box name="drawn" size={[1, 1, 1]} />
          <Box size={[0.5, 0.5, 0.5]} />
        </Collider>
      </group>
      <Character input={{ forward: true }} position={[0, 0, 0]} />
    </Physics>
  );
  await using root = await mount(scene());
  const center = () => engine.grid.getObstacle("crate")!.hitbox.center;
  const isInStep = () => assert(root.placeOf("drawn").distanceTo(center()) < 1e-5);
  await root.frames(40, isInStep);
  await root.render(scene());
  await root.frames(40, isInStep);
  assert(center().z < -2, `${center().z}`);
});

Deno.test("a trigger reports who enters and leaves, by its size or by its children", async () => {
  const log: unknown[] = [], player = createRef<CharacterController>();
  const hear = (name: string) => ({
    type: "trigger" as const,
    onEnter: (who: CharacterController) => log.push(`${name} in`, who === player.current),
    onExit: () => log.push(`${name} out`),
  });
  await using root = await mount(
    <Physics>
      <Level>
        <Floor />
      </Level>
      <Collider {...hear("mat")} size={[1, 1, 0.1]} position={[0, 0.5, -1]} />
      <Collider {...hear("ball")} position={[0, 1, -3]}>
        <mesh>
          <sphereGeometry args={[0.5]} />
        </mesh>
      </Collider>
      <Character ref={player} input={{ forward: true, sprint: true }} />
    </Physics>,
  );
  await root.frames(70);
  assertEquals(log, ["mat in", true, "mat out", "ball in", true, "ball out"]);
});

Deno.test("props move a collider and change its fields, and inline data rebuilds nothing", async () => {
  const engine = new PhysicsEngine();
  const scene = (x: number, interactionDistance: number) => (
    <Physics engine={engine}>
      <Collider
        id="door"
        size={[1, 2, 0.1]}
        position={[x, 1, 0]}
        rotation={[0, x, 0]}
        data={{ onUse() {} }}
        interactionDistance={interactionDistance}
        door
      />
    </Physics>
  );
  await using root = await mount(scene(0, 1));
  const door = () => engine.grid.getObstacle("door")!, { hitbox } = door();
  await root.render(scene(0, 1));
  await root.frames(2);
  assert(door().hitbox === hitbox);
  await root.render(scene(2, 1));
  await root.frames(1);
  await root.render(scene(2, 3));
  assertEquals([door().hitbox.center.x, door().interactionDistance, door().door], [2, 3, true]);
  assertAlmostEquals(door().hitbox.rotation, 2, 1e-9);
});
