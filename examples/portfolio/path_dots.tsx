import { useFrame } from "@react-three/fiber";
import type { CharacterController, Trip } from "@sidle/physics/controller";
import type { PhysicsEngine } from "@sidle/physics/engine";
import { type ReactNode, useRef } from "react";
import { type InstancedMesh, Matrix4, type Vector3 } from "three";
import { COLORS } from "./art.ts";

/** Metres between dots. */
const SPACING = 0.45;
const MOST_DOTS = 400;

const matrix = new Matrix4();

/** Points where the soles will be along a path, the goal first. */
function dotsAlong(engine: PhysicsEngine, player: CharacterController, { path }: Trip): Vector3[] {
  const { radius } = player.profile.character, dots: Vector3[] = [];
  let from = player.getState().position, level = from.y;
  for (const to of path) {
    const count = Math.max(1, Math.round(from.distanceTo(to) / SPACING));
    if (from.distanceTo(to) < SPACING / 2) dots.pop();
    for (let i = 1; i <= count; i++) {
      // A straight leg may cross steps, so a probe is lowered onto them.
      const dot = from.clone().lerp(to, i / count), lowest = { ...dot, y: Math.min(from.y, to.y) };
      level = engine.raycast({ ...dot, y: level + 0.6 }, lowest, radius - 0.01).point.y;
      dots.push(dot.setY(level - radius + 0.04));
    }
    from = to;
  }
  return dots.slice(0, MOST_DOTS).reverse();
}

/** Shows the rest of the player's trip as a trail of dots, which it picks up as it goes. */
export function PathDots(
  { engine, player, trip }: { engine: PhysicsEngine; player: CharacterController; trip: Trip },
): ReactNode {
  const mesh = useRef<InstancedMesh>(null!);
  const shown = useRef({ path: null as Trip["path"] | null, dots: [] as Vector3[] }).current;
  useFrame(() => {
    if (shown.path !== trip.path) {
      shown.path = trip.path;
      shown.dots = dotsAlong(engine, player, trip);
      shown.dots.forEach((dot, i) => {
        const size = i === 0 ? 3 : 1;
        mesh.current.setMatrixAt(i, matrix.makeScale(size, 1, size).setPosition(dot));
      });
      mesh.current.instanceMatrix.needsUpdate = true;
    }
    const { feet } = player.getState(), { dots } = shown;
    const reached = dots.findLastIndex((dot) => dot.distanceTo(feet) < SPACING);
    if (reached > 0) dots.length = reached;
    mesh.current.count = trip.status === "walking" ? dots.length : 0;
  });
  return (
    <instancedMesh ref={mesh} args={[undefined, undefined, MOST_DOTS]} frustumCulled={false}>
      <cylinderGeometry args={[0.1, 0.1, 0.03, 20]} />
      <meshBasicMaterial color={COLORS.teal} />
    </instancedMesh>
  );
}
