// The library's one import of planck.

import type { Body, World } from "planck";

export {
  ChainShape,
  CircleShape,
  DistanceJoint,
  PolygonShape,
  PrismaticJoint,
  RevoluteJoint,
  RopeJoint,
  WeldJoint,
  World,
} from "planck";
export type { Body, Contact, Fixture, Joint, Shape } from "planck";

/**
 * planck's `Body`, for public signatures. planck documents it, so `deno doc` need not.
 * @ignore
 */
export type PlanckBody = Body;

/**
 * planck's `World`, likewise.
 * @ignore
 */
export type PlanckWorld = World;
