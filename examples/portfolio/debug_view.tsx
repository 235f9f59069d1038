import { useFrame } from "@react-three/fiber";
import type { CharacterController } from "@sidle/physics/controller";
import { DebugLines, type PhysicsEngine } from "@sidle/physics/engine";
import { type ReactNode, useEffect, useRef } from "react";
import type { Group } from "three";

/** Draws the hitboxes, the blocked cells near the player, and everybody's path. */
export function DebugView(
  { engine, player }: { engine: PhysicsEngine; player: CharacterController },
): ReactNode {
  const group = useRef<Group>(null!), lines = useRef<DebugLines>(null);
  useEffect(() => {
    const made = lines.current = new DebugLines(engine);
    Object.assign(made.object.material, { depthTest: false, transparent: true });
    group.current.add(made.object);
    return () => made.dispose();
  }, [engine]);
  useFrame(() => lines.current?.update({ cellsAround: player.getState().position, cellRange: 5 }));
  return <group ref={group} />;
}
