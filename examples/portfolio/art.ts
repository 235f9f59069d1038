// The example's colours, and its pictures, which are painted on canvases as the page loads.

import { CanvasTexture, RepeatWrapping, SRGBColorSpace, type Texture } from "three";

export const COLORS = {
  night: "#1b2b3a",
  ground: "#27404d",
  ink: "#1f2a38",
  chalk: "#fbf3e4",
  sand: "#ecd5b0",
  clay: "#d9704a",
  rose: "#e9a48c",
  gold: "#ffb547",
  teal: "#1f8a8a",
  blue: "#33608f",
  leaf: "#5f9c5c",
  wood: "#a9703f",
  glow: "#7df5e3",
};

type Pen = CanvasRenderingContext2D;

const SIZE = 256;

function paint(background: string, draw: (pen: Pen) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = canvas.getContext("2d")!;
  patch(pen, background, 0, 0, SIZE, SIZE);
  draw(pen);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

function patch(pen: Pen, color: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

function disc(pen: Pen, color: string, x: number, y: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Chequered tiles of 1 m, for a floor of that size. */
export function tiles(light: string, dark: string, width: number, depth: number): Texture {
  const texture = paint(light, (pen) => {
    for (const at of [0, SIZE / 2]) patch(pen, dark, at, at, SIZE / 2, SIZE / 2);
  });
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.set(width / 2, depth / 2);
  return texture;
}

export function sunset(): Texture {
  return paint(COLORS.rose, (pen) => {
    disc(pen, COLORS.chalk, 150, 100, 48);
    [COLORS.clay, COLORS.teal, COLORS.ink].forEach((color, ridge) => {
      for (let x = 0; x < SIZE; x++) {
        patch(pen, color, x, 140 + 36 * ridge + 16 * Math.sin(x / 34 + 2 * ridge), 1, SIZE);
      }
    });
  });
}

export function ripples(): Texture {
  const rings = [COLORS.blue, COLORS.teal, COLORS.chalk, COLORS.gold, COLORS.clay];
  return paint(COLORS.ink, (pen) => {
    rings.forEach((color, i) => disc(pen, color, 128 - 9 * i, 128 + 11 * i, 116 - 22 * i));
  });
}

export function quilt(): Texture {
  const colors = [
    COLORS.gold,
    COLORS.blue,
    COLORS.chalk,
    COLORS.clay,
    COLORS.teal,
    COLORS.ink,
    COLORS.rose,
  ];
  return paint(COLORS.chalk, (pen) => {
    for (let i = 0; i < 16; i++) {
      const x = i % 4 * 64, y = (i >> 2) * 64;
      patch(pen, colors[i % 7], x, y, 64, 64);
      disc(pen, colors[(i + 3) % 7], x + 32, y + 32, i % 3 === 0 ? 32 : 16);
    }
  });
}

export function screen(): Texture {
  return paint("#0c2a30", (pen) => {
    pen.font = "bold 44px monospace";
    pen.fillStyle = COLORS.glow;
    pen.fillText("> hello", 20, 70);
    [190, 130, 210, 80].forEach((width, i) => patch(pen, COLORS.teal, 22, 106 + 34 * i, width, 14));
  });
}
