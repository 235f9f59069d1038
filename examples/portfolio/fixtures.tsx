// What moves in the gallery. Each obstacle moves in the engine, and its mesh follows.

import { useFrame } from "@react-three/fiber";
import type { CharacterController } from "@sidle/physics/controller";
import type { PhysicsEngine } from "@sidle/physics/engine";
import type { Obstacle } from "@sidle/physics/grid";
import { BoxHitbox } from "@sidle/physics/hitboxes";
import { type ReactNode, useRef } from "react";
import { type Group, MathUtils, type Mesh, Vector3 } from "three";
import { COLORS } from "./art.ts";
import { TERRACE } from "./gallery.ts";

/** The lift is a piston that sinks into the floor, so nobody can stand beneath it. */
const LIFT = new BoxHitbox({ center: { x: 2.8, y: -1.2, z: -3.75 }, size: [2.5, 2.5, 2.5] });
const DOOR = new BoxHitbox({ center: { x: 9.2, y: 1.3, z: 5.8 }, size: [0.2, 2.6, 2.4] });
const CRATE = new BoxHitbox({
  center: { x: 6.2, y: 0.55, z: 3.6 },
  size: [1.1, 1.1, 1.1],
  rotation: 0.3,
});

export const FIXTURES: Obstacle[] = [
  { id: "lift", type: "dynamic", hitbox: LIFT },
  { id: "door", type: "dynamic", hitbox: DOOR, interactionDistance: 1.5 },
  { id: "crate", type: "dynamic", hitbox: CRATE, mass: 90 },
];

/** Seconds for the lift to go up and come back, with its waits. */
const LIFT_PERIOD = 10;
/** Obstacles move before characters do. */
const BEFORE_CHARACTERS = -2;

const next = new Vector3();

function Cuboid(
  { size, color, y = 0 }: { size: readonly number[]; color: string; y?: number },
): ReactNode {
  return (
    <mesh position-y={y} castShadow receiveShadow>
      <boxGeometry args={[size[0], size[1], size[2]]} />
      <meshLambertMaterial color={color} />
    </mesh>
  );
}

export function Lift({ engine }: { engine: PhysicsEngine }): ReactNode {
  const group = useRef<Group>(null!), time = useRef(0);
  useFrame((_, delta) => {
    time.current += Math.min(delta, 0.25);
    const rise = MathUtils.smoothstep(
      -Math.cos(2 * Math.PI * time.current / LIFT_PERIOD),
      -0.7,
      0.7,
    );
    next.copy(LIFT.center).y = MathUtils.lerp(LIFT.center.y, TERRACE - LIFT.halfSize.y, rise);
    engine.moveObstacle("lift", group.current.position.copy(next));
  }, BEFORE_CHARACTERS);
  return (
    <group ref={group}>
      <Cuboid size={[2.4, 2.4, 2.4]} color={COLORS.ink} />
      <Cuboid size={[2.5, 0.2, 2.5]} color={COLORS.gold} y={1.15} />
      <Cuboid size={[1.9, 0.2, 1.9]} color={COLORS.chalk} y={1.16} />
    </group>
  );
}

export function Door(
  { engine, player, isOpen }: {
    engine: PhysicsEngine;
    player: CharacterController;
    isOpen: boolean;
  },
): ReactNode {
  const group = useRef<Group>(null!), slide = useRef(0);
  useFrame((_, delta) => {
    const { x, z } = player.getState().position;
    const isInDoorway = Math.abs(x - DOOR.center.x) < 0.8 && Math.abs(z - DOOR.center.z) < 1.2;
    if (isOpen || !isInDoorway) {
      slide.current = MathUtils.damp(slide.current, isOpen ? 2.2 : 0, 6, delta);
    }
    // Rounding lets it come to rest, and a world at rest keeps its planned paths.
    next.copy(DOOR.center).z -= Math.round(slide.current * 1000) / 1000;
    engine.moveObstacle("door", group.current.position.copy(next));
  }, BEFORE_CHARACTERS);
  return (
    <group ref={group}>
      <Cuboid size={DOOR.size} color={COLORS.teal} />
      <Cuboid size={[0.24, 0.25, 2.38]} color={COLORS.gold} />
    </group>
  );
}

/** Characters push it, so the engine says where it is. */
export function Crate({ engine }: { engine: PhysicsEngine }): ReactNode {
  const group = useRef<Group>(null!);
  useFrame(() => group.current.position.copy(engine.grid.getObstacle("crate")!.hitbox.center));
  return (
    <group ref={group} rotation-y={CRATE.rotation}>
      <Cuboid size={[1.04, 1.1, 1.04]} color="#d39a5b" />
      {[-0.45, 0, 0.45].map((y) => (
        <Cuboid key={y} size={[1.1, 0.16, 1.1]} color={COLORS.wood} y={y} />
      ))}
    </group>
  );
}

/** The sculpture on the plinth in the hall. */
export function Knot(): ReactNode {
  const knot = useRef<Mesh>(null!);
  useFrame((_, delta) => knot.current.rotation.y += 0.5 * delta);
  return (
    <mesh ref={knot} position={[0, 1.85, 0.5]} castShadow>
      <torusKnotGeometry args={[0.48, 0.16, 96, 12]} />
      <meshStandardMaterial color={COLORS.gold} roughness={0.3} metalness={0.2} />
    </mesh>
  );
}
