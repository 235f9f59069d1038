import { clearance, gapTo, type Pair, placed, type Shape } from "./support.ts";

const SIDES = 24;

/**
 * The length of the shortest path through the corners of polygons drawn round every grown corner
 * and circle. It is a little over the optimum, and shares no code with the planners.
 */
export function referenceLength(shapes: Shape[], radius: number, from: Pair, to: Pair): number {
  const points = shapes.flatMap((shape) => {
    const reach = (radius + (shape.shape === "circle" ? shape.radius : 0)) /
      Math.cos(Math.PI / SIDES);
    return Array.from({ length: SIDES }, (_, i) => {
      const angle = (2 * i + 1) * Math.PI / SIDES, x = Math.cos(angle), z = Math.sin(angle);
      if (shape.shape === "circle") return { x: shape.x + reach * x, y: 0, z: shape.z + reach * z };
      const corner = {
        ...shape,
        x: Math.sign(x) * shape.width / 2 + reach * x,
        z: Math.sign(z) * shape.depth / 2 + reach * z,
      };
      return { ...placed(corner, shape.rotation, [shape.x, shape.z]), y: 0 };
    });
  }).filter(({ x, z }) => shapes.every((shape) => gapTo(shape, x, z) >= radius));

  const open = [from, to].map(([x, z]) => ({ x, y: 0, z })).concat(points)
    .map(({ x, z }, i) => ({ x, y: 0, z, length: i === 0 ? 0 : Infinity }));
  const goal = open[1],
    apart = (a: typeof goal, b: typeof goal) => Math.hypot(a.x - b.x, a.z - b.z);
  for (;;) {
    open.sort((a, b) => b.length + apart(b, goal) - a.length - apart(a, goal) || 0);
    const node = open.pop()!;
    if (node === goal || node.length === Infinity) return node.length;
    for (const next of open) {
      const length = node.length + apart(node, next);
      if (length < next.length && clearance(shapes, [node, next]) > radius - 1e-6) {
        next.length = length;
      }
    }
  }
}
