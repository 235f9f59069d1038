// Draws a level's tiles from their images, and the sky behind them.

import { checkAabbCollision, type Point, type Rect } from "@sidle/physics/platformer";
import type { Level, LevelCell, LevelFlips, LevelTile } from "@sidle/physics/platformer/levels";

/** Cells along each side of a patch. Only the patches in view are drawn. */
const PATCH = 16;

/** The art of some rooms. */
export class Scenery {
  /** The paths of the images that were not found. */
  readonly missing: string[] = [];
  /** Whether every tile has its image. */
  isComplete = true;
  /** Seconds, for animated tiles. */
  time = 0;
  readonly #images = new Map<string, ImageBitmap | undefined>();
  /** Back to front. */
  readonly #patches: { area: Rect; origin: Point; cells: LevelCell[] }[] = [];

  /** `find` gives an image by its path from the level's folder. */
  static async load(
    rooms: readonly Level[],
    find: (path: string) => Promise<Blob>,
  ): Promise<Scenery> {
    const scenery = new Scenery(), images = scenery.#images;
    for (const { id, tileLayers, objects, position } of rooms) {
      // LDtk lists its layers from the front.
      const isLdtk = id !== "" || tileLayers.some(({ kind }) => kind === "intGrid");
      for (const layer of isLdtk ? tileLayers.toReversed() : tileLayers) {
        if (layer.visible) scenery.#addLayer(layer.tiles(), position);
      }
      for (const { tile } of objects) if (tile) scenery.#need(tile);
    }
    await Promise.all(
      [...images.keys()].filter(Boolean).map((path) =>
        find(path).then((blob) => createImageBitmap(blob)).then(
          (image) => images.set(path, image),
          () => scenery.missing.push(path),
        )
      ),
    );
    scenery.isComplete = images.size > 0 && [...images.values()].every(Boolean);
    return scenery;
  }

  #need(tile: LevelTile): void {
    for (const { image } of [tile, ...tile.animation ?? []]) this.#images.set(image, undefined);
  }

  #addLayer(cells: Iterable<LevelCell>, origin: Point): void {
    const patches = Map.groupBy(
      cells,
      ({ x, y }) => `${Math.floor(x / PATCH)},${Math.floor(y / PATCH)}`,
    );
    for (const cells of patches.values()) {
      let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
      for (const { rect, tile } of cells) {
        this.#need(tile);
        left = Math.min(left, rect.x);
        top = Math.min(top, rect.y);
        right = Math.max(right, rect.x + rect.width);
        bottom = Math.max(bottom, rect.y + rect.height);
      }
      this.#patches.push({
        cells,
        origin,
        area: { x: origin.x + left, y: origin.y + top, width: right - left, height: bottom - top },
      });
    }
  }

  drawLayers(pen: CanvasRenderingContext2D, view: Rect): void {
    for (const { area, origin, cells } of this.#patches) {
      if (!checkAabbCollision(area, view)) continue;
      pen.translate(origin.x, origin.y);
      for (const cell of cells) this.drawTile(pen, cell.tile, cell.rect, cell);
      pen.translate(-origin.x, -origin.y);
    }
  }

  /** A tile without its image is a shadow. */
  drawTile(pen: CanvasRenderingContext2D, tile: LevelTile, box: Rect, flips: LevelFlips): void {
    const picture = pictureAt(tile, this.time);
    const image = this.#images.get(picture.image), { x, y, width, height } = picture.frame;
    if (!image) {
      pen.fillStyle = "#1d182928";
      return pen.fillRect(box.x, box.y, box.width, box.height);
    }
    if (!flips.flipX && !flips.flipY && !flips.flipDiagonal) {
      return pen.drawImage(image, x, y, width, height, box.x, box.y, box.width, box.height);
    }
    pen.save();
    pen.translate(box.x + box.width / 2, box.y + box.height / 2);
    pen.scale(flips.flipX ? -box.width : box.width, flips.flipY ? -box.height : box.height);
    if (flips.flipDiagonal) pen.transform(0, 1, 1, 0, 0, 0);
    pen.drawImage(image, x, y, width, height, -0.5, -0.5, 1, 1);
    pen.restore();
  }
}

/** The frame of its animation that a tile shows after so many seconds, or the tile itself. */
function pictureAt(tile: LevelTile, time: number): Pick<LevelTile, "image" | "frame"> {
  if (!tile.animation) return tile;
  let rest = time % tile.animation.reduce((sum, { duration }) => sum + duration, 0);
  return tile.animation.find(({ duration }) => (rest -= duration) < 0) ?? tile;
}

const SKY = ["#3b3670", "#7a5a9c", "#e58f96", "#ffd1a0"];

/** Far to near: colour, how fast it scrolls, its mean height from the top, and its roughness. */
const RIDGES = [
  ["#b97c9f", 0.08, 0.58, 22],
  ["#8d679a", 0.18, 0.68, 16],
  ["#62548a", 0.35, 0.8, 12],
] as const;

/** Fills a screen of `width` × `height` art pixels, each `pixel` screen pixels wide. */
export function drawSky(
  pen: CanvasRenderingContext2D,
  width: number,
  height: number,
  scroll: number,
  pixel: number,
): void {
  const gradient = pen.createLinearGradient(0, 0, 0, height * 0.7);
  SKY.forEach((colour, i) => gradient.addColorStop(i / (SKY.length - 1), colour));
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, width, height);
  for (let i = 1; i < 40; i++) {
    const depth = i * i * 0.137 % 1;
    pen.fillStyle = `rgb(255 246 224 / ${0.8 - 0.8 * depth})`;
    pen.fillRect(Math.round(i * 0.618 % 1 * width), Math.round(depth * height * 0.35), 1, 1);
  }
  for (const [radius, alpha] of [[38, 0.12], [28, 0.2], [20, 1]]) {
    pen.fillStyle = `rgb(255 240 200 / ${alpha})`;
    pen.beginPath();
    pen.arc(width * 0.72, height * 0.47, radius, 0, 2 * Math.PI);
    pen.fill();
  }
  for (const [colour, speed, level, roughness] of RIDGES) {
    const shift = Math.round(scroll * speed) / pixel;
    pen.fillStyle = colour;
    pen.beginPath();
    for (let x = Math.floor(shift / 2) * 2; x < shift + width; x += 2) {
      const wave = Math.sin(x / 47 + roughness) + Math.sin(x / 19 + level * 40) * 0.35;
      pen.rect(x - shift, Math.round(height * level + wave * roughness * 0.7), 2, height);
    }
    pen.fill();
  }
}
