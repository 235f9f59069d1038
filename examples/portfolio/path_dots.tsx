import type { CharacterController, Trip } from "@sidle/physics/controller";
import type { PhysicsEngine } from "@sidle/physics/engine";
import { useAfterPhysics, useCharacter, usePhysics } from "@sidle/physics/fiber";
import { createPortal, useThree } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import { type InstancedMesh, Matrix4, type Vector3 } from "three";
import { COLORS } from "./art.ts";

/** Metres between dots. */
const SPACING = 0.45;
const MOST_DOTS = 400;
/** A path that ends this near a click, in metres, has got there: the click was on a wall. */
const NEAR_ENOUGH = 1.5;

const matrix = new Matrix4();

/** Points where the soles will be along a path, the goal first. */
function dotsAlong(engine: PhysicsEngine, player: CharacterController, { path }: Trip): Vector3[] {
  const { radius } = player.profile.character, dots: Vector3[] = [];
  let from = player.getState().position;
  for (const to of path) {
    const count = Math.max(1, Math.round(from.distanceTo(to) / SPACING));
    if (from.distanceTo(to) < SPACING / 2) dots.pop();
    for (let i = 1; i <= count && dots.length < MOST_DOTS; i++) {
      // A straight leg may cross steps and hills, so each dot is lowered onto what is near.
      const dot = from.clone().lerp(to, i / count);
      dot.y -= radius;
      const floor = engine.raycast({ ...dot, y: dot.y + 1.2 }, { ...dot, y: dot.y - 1 });
      dots.push(dot.setY((floor.obstacle && floor.distance > 0 ? floor.point.y : dot.y) + 0.04));
    }
    from = to;
  }
  return dots.reverse();
}

function hasNoWay({ status, reachesGoal, goal, path }: Trip): boolean {
  if (path.length === 0) return status === "blocked" || !reachesGoal;
  const isPoint = typeof goal === "object" && "x" in goal;
  return !reachesGoal && !(isPoint && path.at(-1)!.distanceTo(goal) < NEAR_ENOUGH);
}

/** Inside the player: shows the rest of its trip as a trail of dots, which it picks up as it goes. */
export function PathDots({ trip, onNoWay }: { trip: Trip; onNoWay(trip: Trip): void }): ReactNode {
  const engine = usePhysics(), player = useCharacter(), mesh = useRef<InstancedMesh>(null);
  const shown = useRef({ path: null as Trip["path"] | null, dots: [] as Vector3[] }).current;
  useAfterPhysics(() => {
    const trail = mesh.current;
    if (!trail) return;
    if (shown.path !== trip.path && !trip.isPlanning) {
      shown.path = trip.path;
      shown.dots = dotsAlong(engine, player, trip);
      shown.dots.forEach((dot, i) => {
        const size = i === 0 ? 3 : 1;
        trail.setMatrixAt(i, matrix.makeScale(size, 1, size).setPosition(dot));
      });
      trail.instanceMatrix.needsUpdate = true;
      if (trip.status !== "cancelled" && hasNoWay(trip)) onNoWay(trip);
    }
    const { feet } = player.getState(), { dots } = shown;
    const reached = dots.findLastIndex((dot) => dot.distanceTo(feet) < SPACING);
    if (reached > 0) dots.length = reached;
    trail.count = trip.status === "walking" && shown.path === trip.path ? dots.length : 0;
  });
  return createPortal(
    <instancedMesh ref={mesh} args={[undefined, undefined, MOST_DOTS]} frustumCulled={false}>
      <cylinderGeometry args={[0.1, 0.1, 0.03, 20]} />
      <meshBasicMaterial color={COLORS.teal} />
    </instancedMesh>,
    useThree(({ scene }) => scene),
  );
}
