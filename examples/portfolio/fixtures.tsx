// What moves in the gallery. Each is a group that its collider follows.

import { useFrame } from "@react-three/fiber";
import { Collider, type Triple, usePhysics } from "@sidle/physics/fiber";
import { BoxHitbox, collideHitboxes } from "@sidle/physics/hitboxes";
import { type ReactNode, useEffect, useRef } from "react";
import { type Group, MathUtils, type Mesh } from "three";
import { COLORS } from "./art.ts";
import { TERRACE } from "./gallery.ts";

/** The lift is a piston that sinks into the floor, so nobody can stand beneath it. */
export const LIFT = { x: 2.8, z: -3.75, side: 2.5, lowest: 0.05 };
/** Seconds for the lift to go up and come back, with its waits. */
const LIFT_PERIOD = 12;

const DOOR = { x: 9.2, y: 1.3, z: 5.8 }, DOOR_SIZE: Triple = [0.2, 2.6, 2.4];
/** The door stays open while anything is in here. */
const DOORWAY = new BoxHitbox({ center: DOOR, size: [0.6, 2.6, 2.4] });
/** Seconds for which the door stays open once asked, and its speed in m/s. */
const DOOR_WAIT = 4, DOOR_SPEED = 3.5;

const DECOR = { collider: "none" };

/** Seconds until the door may shut. */
let doorTimer = 0;

export function openDoor(): void {
  doorTimer = DOOR_WAIT;
}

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

function Lift(): ReactNode {
  const engine = usePhysics(), group = useRef<Group>(null!), time = useRef(0);
  const { x, z, side, lowest } = LIFT;
  useFrame((_, delta) => {
    time.current += Math.min(delta, 0.25);
    const rise = MathUtils.smoothstep(
      -Math.cos(2 * Math.PI * time.current / LIFT_PERIOD),
      -0.6,
      0.6,
    );
    group.current.position.y = MathUtils.lerp(lowest, TERRACE, rise) - side / 2;
  });
  // Tells the planner that it leads up. visitors.tsx has the ride itself.
  useEffect(() => {
    const from = { x, y: 0.4, z: z + 1.9 }, to = { x, y: TERRACE + 0.4, z: z - 1.9 };
    engine.addLink({ id: "lift", kind: "lift", from, to });
    return () => void engine.removeLink("lift");
  }, [engine]);
  return (
    <Collider ref={group} id="lift" position={[x, lowest - side / 2, z]} size={[side, side, side]}>
      <Cuboid size={[2.4, 2.4, 2.4]} color={COLORS.ink} />
      <Cuboid size={[2.5, 0.2, 2.5]} color={COLORS.gold} y={1.15} />
      <Cuboid size={[1.9, 0.2, 1.9]} color={COLORS.chalk} y={1.16} />
    </Collider>
  );
}

/** It slides into the wall when asked, and shuts again once nothing is in its way. */
function Door(): ReactNode {
  const engine = usePhysics(), group = useRef<Group>(null!), { x, y, z } = DOOR;
  const isHeld = (): boolean =>
    collideHitboxes(DOORWAY, engine.grid.getObstacle("crate")!.hitbox).collided ||
    engine.getCharacters().some((character) => {
      const { position } = character.getState();
      return Math.abs(position.x - x) < 1.2 && Math.abs(position.z - z) < 1.4;
    });
  useFrame((_, delta) => {
    const { position } = group.current, seconds = Math.min(delta, 0.25);
    doorTimer -= seconds;
    const isOpening = doorTimer > 0 || (position.z < z && isHeld());
    const slid = position.z + (isOpening ? -DOOR_SPEED : DOOR_SPEED) * seconds;
    position.z = MathUtils.clamp(slid, z - 2.45, z);
  });
  return (
    <Collider
      ref={group}
      id="door"
      name="Open the door"
      position={[x, y, z]}
      size={DOOR_SIZE}
      interactionDistance={1.5}
      door
    >
      <Cuboid size={DOOR_SIZE} color={COLORS.teal} />
      <Cuboid size={[0.24, 0.25, 2.38]} color={COLORS.gold} />
    </Collider>
  );
}

function Crate(): ReactNode {
  return (
    <Collider id="crate" position={[7.4, 0.55, 2.8]} rotation={[0, 0.3, 0]} mass={90}>
      <Cuboid size={[1.04, 1.1, 1.04]} color="#d39a5b" />
      {[-0.45, 0, 0.45].map((y) => (
        <Cuboid key={y} size={[1.1, 0.16, 1.1]} color={COLORS.wood} y={y} />
      ))}
    </Collider>
  );
}

/** The sculpture on the plinth in the hall. */
function Knot(): ReactNode {
  const knot = useRef<Mesh>(null!);
  useFrame((_, delta) => knot.current.rotation.y += 0.5 * delta);
  return (
    <mesh ref={knot} position={[0, 1.85, 0.5]} userData={DECOR} castShadow>
      <torusKnotGeometry args={[0.48, 0.16, 96, 12]} />
      <meshStandardMaterial color={COLORS.gold} roughness={0.3} metalness={0.2} />
    </mesh>
  );
}

export function Fixtures(): ReactNode {
  return (
    <>
      <Lift />
      <Door />
      <Crate />
      <Knot />
    </>
  );
}
