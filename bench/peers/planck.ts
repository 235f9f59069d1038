import { type Body, ChainShape, CircleShape, World } from "planck";
import { BOUNCY, corners, halfSide, RADIUS, scatter } from "../support/ecs_scenes.ts";

/** The bodies of `addScatteredBodies`, in planck alone. */
export function bareScatteredBodies(count: number): { world: World; balls: Body[] } {
  const world = new World({ gravity: { x: 0, y: 0 } }), half = halfSide(count);
  world.createBody().createFixture(new ChainShape(corners(half), true), BOUNCY);
  const balls = scatter(count, half, 4).map(({ x, y, velocity }) => {
    const ball = world.createDynamicBody({ position: { x, y }, linearVelocity: velocity });
    ball.createFixture(new CircleShape(RADIUS), BOUNCY);
    return ball;
  });
  return { world, balls };
}
