// The pictures of things that the tileset has no art for: a few rectangles each.

import type { PlatformerActor, PlatformerItem, Point, Rect } from "@sidle/physics/platformer";

const INK = "#382a3f", CREAM = "#fff6e0";

/** A colour, and a rectangle in sixteenths of the thing's width and height. */
type Part = readonly [colour: string, x: number, y: number, width: number, height: number];

const PICTURES: Record<string, readonly Part[]> = {
  crate: [
    ["#6b4238", 0, 0, 16, 16],
    ["#e0a562", 1, 1, 14, 14],
    ["#9c6444", 3, 3, 10, 10],
    ["#bf8250", 3, 4, 10, 2],
    ["#bf8250", 3, 7, 10, 2],
    ["#bf8250", 3, 10, 10, 2],
  ],
  target: [
    ["#e8506a", 0, 3, 16, 10],
    ["#e8506a", 3, 0, 10, 16],
    [CREAM, 3, 3, 10, 10],
    ["#e8506a", 6, 6, 4, 4],
  ],
  gate: [
    [INK, 0, 0, 16, 16],
    ["#a99fc4", 2, 0, 4, 16],
    ["#a99fc4", 10, 0, 4, 16],
    ["#e8506a", 0, 4, 16, 1],
    ["#e8506a", 0, 11, 16, 1],
  ],
  enemy: [
    [INK, 1, 13, 4, 3],
    [INK, 11, 13, 4, 3],
    [CREAM, 2, -3, 3, 4],
    [CREAM, 11, -3, 3, 4],
    ["#5b2f8f", -1, 3, 18, 11],
    ["#8a4fd0", 1, 0, 14, 11],
    ["#ffd45e", 6, 4, 3, 3],
    ["#ffd45e", 12, 4, 3, 3],
    [INK, 7, 9, 8, 1.5],
  ],
  water: [["#4fb8e070", 0, 0, 16, 16], ["#d8f6ffc0", 0, 0, 16, 0.2]],
  shot: [["#7fe3e0", -2, -2, 20, 20], [CREAM, 3, 3, 10, 10]],
};

/** Draws the picture called `name` over an item. Returns false if there is none. */
export function drawProp(
  pen: CanvasRenderingContext2D,
  name: string,
  item: PlatformerItem,
): boolean {
  if (!Object.hasOwn(PICTURES, name)) return false;
  const { drawPosition = item as Point, controller } = item as Partial<PlatformerActor>;
  const { width, height }: Rect = item;
  pen.save();
  pen.translate(drawPosition.x + width / 2, drawPosition.y);
  pen.scale((controller?.facing ?? 1) * width / 16, height / 16);
  for (const [colour, x, y, across, down] of PICTURES[name]) {
    pen.fillStyle = colour;
    pen.fillRect(x - 8, y, across, down);
  }
  pen.restore();
  return true;
}
