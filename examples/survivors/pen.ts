// A few strokes for art.ts. A cell runs from −50 to 50 both ways, with y down.

export const INK = "#14101f";

export class Pen {
  readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
    context.lineJoin = context.lineCap = "round";
  }

  /** Fills an SVG path, inside an outline of ink. */
  shape(path: string | Path2D, fill: string | CanvasGradient, outline = 7): this {
    if (outline > 0) this.line(path, INK, outline);
    this.context.fillStyle = fill;
    this.context.fill(new Path2D(path));
    return this;
  }

  /** Fills a path with no outline. */
  patch(path: string, fill: string | CanvasGradient): this {
    return this.shape(path, fill, 0);
  }

  line(path: string | Path2D, color: string, width: number): this {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke(new Path2D(path));
    return this;
  }

  /** A gradient from `top` at one height to `bottom` at another. */
  fade(top: string, bottom: string, from = -30, to = 30): CanvasGradient {
    const gradient = this.context.createLinearGradient(0, from, 0, to);
    gradient.addColorStop(0, top);
    gradient.addColorStop(1, bottom);
    return gradient;
  }

  /** A soft disc of a colour given as #rrggbb. */
  halo(x: number, y: number, radius: number, color: string): this {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    for (let step = 0; step <= 8; step++) {
      const alpha = Math.round(255 * (1 - step / 8) ** 2).toString(16).padStart(2, "0");
      gradient.addColorStop(step / 8, color + alpha);
    }
    return this.patch(oval(x, y, radius), gradient);
  }

  shadow(radius: number, y = 36): this {
    return this.patch(oval(0, y, radius, radius / 3), "#05030c70");
  }

  /** Moves what is drawn from here on, and stretches it about the feet. */
  bounce(rise: number, squash = 0): this {
    this.context.translate(0, 34 - rise);
    this.context.scale(1 + squash, 1 - squash);
    this.context.translate(0, -34);
    return this;
  }

  /** A pair of eyes about a point, looking right. */
  eyes(x: number, y: number, apart: number, size: number, white: string, pupil = INK): this {
    for (const at of [x - apart, x + apart]) {
      this.patch(oval(at, y, size, 1.2 * size), white);
      this.patch(oval(at + size / 3, y, size / 2, size / 1.5), pupil);
    }
    return this;
  }
}

export function oval(x: number, y: number, across: number, down: number = across): string {
  const half = (way: number): string => `a${across} ${down} 0 1 0 ${2 * way * across} 0`;
  return `M${x - across} ${y}${half(1)}${half(-1)}Z`;
}

export function slab(x: number, y: number, width: number, height: number, corner: number): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, corner);
  return path;
}

export function star(points: number, outer: number, inner: number): string {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const angle = Math.PI * i / points, radius = i % 2 ? inner : outer;
    return `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}Z`;
}
