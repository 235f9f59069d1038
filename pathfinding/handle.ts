import type { Body } from "../grid/body.ts";
import type { World } from "../grid/world.ts";

const isUsable = (body: Body): boolean => body.obstacle.interactionDistance !== undefined;

/** The body that stands for a thing that can be used: in a group, the first that has a distance. */
export function handleOf(world: World, body: Body): Body | null {
  const group = body.obstacle.group === undefined ? undefined : world.groups.get(body.thing);
  if (!group) return isUsable(body) ? body : null;
  if (group.handle === undefined) group.handle = group.bodies.find(isUsable) ?? null;
  return group.handle;
}
