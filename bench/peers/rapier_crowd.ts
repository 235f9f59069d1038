import RAPIER from "@dimforge/rapier2d-compat";
import type { Point2 } from "../../ecs/mod.ts";
import { CHASE_SPEED, disc, RADIUS } from "../support/ecs_scenes.ts";

await RAPIER.init();

/** The horde of `addHorde` in Rapier: frictionless balls that cannot turn, steered every step. */
export function rapierHorde(
  count: number,
): { world: RAPIER.World; step(): void; positions(): Point2[] } {
  const world = new RAPIER.World({ x: 0, y: 0 }), velocity = { x: 0, y: 0 };
  const ball = RAPIER.ColliderDesc.ball(RADIUS).setFriction(0);
  world.createCollider(ball, world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased()));
  const bodies = disc(count).map(({ x, y }) => {
    const wanted = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations();
    const body = world.createRigidBody(wanted);
    world.createCollider(ball, body);
    return body;
  });
  return {
    world,
    step() {
      for (const body of bodies) {
        const { x, y } = body.translation(), scale = -CHASE_SPEED / Math.sqrt(x * x + y * y);
        velocity.x = x * scale;
        velocity.y = y * scale;
        body.setLinvel(velocity, true);
      }
      world.step();
    },
    positions: () => bodies.map((body) => body.translation()),
  };
}
