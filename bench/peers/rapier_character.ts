import RAPIER from "@dimforge/rapier3d-compat";
import type { Solid } from "../../tests/hitboxes/brute_force.ts";
import { FLOOR, FRAME, type Spawn, WALKER } from "../support/walkers.ts";
import { rapierWorld } from "./rapier3d.ts";

/** The gap that Rapier's guide suggests keeping round a character, in metres. */
const OFFSET = 0.01;

/** Characters among solids, on a floor box. */
export function rapierSpawner(solids: Solid[]): Spawn {
  return spawnerIn(rapierWorld([FLOOR, ...solids], "fast"), WALKER.radius);
}

/** Characters on a trimesh. `positions` has nine numbers for each triangle. */
export function rapierMeshSpawner(positions: ArrayLike<number>, radius: number): Spawn {
  const world = rapierWorld([], "fast"), vertices = Float32Array.from(positions);
  const indices = new Uint32Array(positions.length / 3).map((_, i) => i);
  const flags = RAPIER.TriMeshFlags.MERGE_DUPLICATE_VERTICES;
  world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices, flags));
  world.step();
  return spawnerIn(world, radius);
}

/**
 * Capsules moved by Rapier's KinematicCharacterController, with steps and snapping as in Sidle. The
 * world is never stepped again, so they stay out of its tree and cost it nothing.
 */
function spawnerIn(world: RAPIER.World, radius: number): Spawn {
  const { height, speed, gravity, stepHeight } = WALKER;
  const controller = world.createCharacterController(OFFSET);
  controller.enableAutostep(stepHeight, 0.2, false);
  controller.enableSnapToGround(stepHeight);
  const wanted = { x: 0, y: 0, z: 0 }, center = { x: 0, y: 0, z: 0 };

  return (start) => {
    const feet = { ...start, y: start.y + OFFSET };
    const collider = world.createCollider(
      RAPIER.ColliderDesc.capsule(height / 2 - radius, radius).setSensor(true),
    );
    let fall = 0;
    return {
      feet,
      step({ x, z }) {
        center.x = feet.x;
        center.y = feet.y + height / 2;
        center.z = feet.z;
        collider.setTranslation(center);
        fall += gravity * FRAME;
        wanted.x = x * speed * FRAME;
        wanted.y = fall * FRAME;
        wanted.z = z * speed * FRAME;
        controller.computeColliderMovement(
          collider,
          wanted,
          RAPIER.QueryFilterFlags.EXCLUDE_SENSORS,
        );
        const moved = controller.computedMovement();
        feet.x += moved.x;
        feet.y += moved.y;
        feet.z += moved.z;
        if (controller.computedGrounded()) fall = 0;
      },
    };
  };
}
