import { type Response, System } from "check2d";
import type { Point, Solid } from "../../tests/hitboxes/brute_force.ts";

/** The depth of a circle's deepest contact with the footprints of circles, capsules and boxes. */
export function check2dDepth(solids: Solid[], radius: number): (point: Point) => number {
  const system = new System();
  for (const solid of solids) {
    const position = { x: solid.center.x, y: solid.center.z };
    if ("radius" in solid) system.createCircle(position, solid.radius, { isStatic: true });
    if ("size" in solid) {
      const options = { isStatic: true, isCentered: true, angle: -solid.rotation };
      system.createBox(position, solid.size[0], solid.size[2], options);
    }
  }
  // The probe stays out of the tree, which spares check2d a reinsertion for each query.
  const probe = system.createCircle({ x: 0, y: 0 }, radius);
  system.remove(probe);
  let depth = 0;
  const keepDeepest = ({ overlap }: Response): void => {
    depth = Math.max(depth, overlap);
  };
  return ({ x, z }) => {
    probe.setPosition(x, z, false);
    probe.minX = x - radius;
    probe.minY = z - radius;
    probe.maxX = x + radius;
    probe.maxY = z + radius;
    depth = 0;
    system.checkOne(probe, keepDeepest);
    return depth;
  };
}
