// Every picture of the game, painted on two canvases when the page loads.

import { CELL, CELLS, type Picture, POSES } from "./atlas.ts";
import { between } from "./dice.ts";
import { INK, oval, Pen, slab, star } from "./pen.ts";

/** Pixels along the side of a cell. */
export const CELL_SIZE = 160;

/** Paints one cell. `swing` goes 0, 1, 0, −1 over the poses of a gait. */
type Painter = (pen: Pen, swing: number, pose: number) => unknown;

const CREATURES: Partial<Record<Picture, Painter>> = {
  hero(pen, swing) {
    pen.shadow(24);
    pen.shape(oval(-8 + 7 * swing, 33, 7, 5) + oval(8 - 7 * swing, 33, 7, 5), "#5a3a2e", 5);
    pen.bounce(3 * Math.abs(swing));
    pen.shape(
      `M-12 -4Q-20 10 ${-25 - 3 * swing} 27Q0 34 18 27Q17 8 11 -4Z`,
      pen.fade("#e8503f", "#9c2440", 0),
    );
    pen.shape(
      "M-26 -38Q-8 -42 6 -37Q23 -30 21 -11Q18 5 0 5Q-20 4 -20 -14Q-20 -28 -26 -38Z",
      pen.fade("#ff7a52", "#d63c3f", -40, 5),
    );
    pen.shape(oval(6, -13, 12, 11), "#ffdcb0", 3).patch(
      oval(3, -13, 2, 3) + oval(12, -13, 2, 3),
      INK,
    );
    pen.line("M-10 6Q2 11 12 5", "#ffd45e", 4).line("M10 13L28 4", INK, 10).line(
      "M10 13L28 4",
      "#e8503f",
      5,
    );
    pen.shape(slab(24 + swing, 8, 13, 17, 4), "#fff3b0", 6).halo(30 + swing, 16, 16, "#ffc23c");
  },
  slime(pen, swing) {
    pen.shadow(32).bounce(0, 0.1 * swing);
    pen.shape(
      "M-33 24Q-35 -20 0 -22Q35 -20 33 24Q33 35 0 35Q-33 35 -33 24Z",
      pen.fade("#a4f06a", "#2fa85c"),
    );
    pen.patch(oval(-15, -8, 7, 4), "#ffffffa0").eyes(7, 7, 11, 6, "#fff");
    pen.line("M2 22Q8 18 14 22", INK, 3).line("M-11 -3L0 1M25 -3L14 1", INK, 3);
  },
  bat(pen, swing) {
    const tip = -12 - 20 * swing;
    pen.shadow(18, 40).bounce(-3 * swing);
    for (const way of [-1, 1]) {
      const x = (distance: number): number => way * distance;
      const edge = `Q${x(38)} ${tip + 12} ${x(34)} ${tip + 22}Q${x(26)} ${tip / 2 + 6} ${
        x(12)
      } 10Z`;
      pen.shape(`M${x(10)} -8Q${x(26)} ${tip - 10} ${x(43)} ${tip}${edge}`, "#8a4fd0", 6);
    }
    pen.shape(
      "M-15 -6L-14 -27L-4 -17H4L14 -27L15 -6Q17 16 0 16Q-17 16 -15 -6Z",
      pen.fade("#c08bff", "#7443bd"),
    );
    pen.eyes(2, -4, 7, 4, "#ffe95e").patch("M-4 6l2 6l2 -6M3 6l2 6l2 -6", "#fff");
  },
  ghost(pen, swing) {
    const hem = (x: number, y: number): string => `Q${x + 6} ${y + 4 * swing} ${x} 22`;
    pen.shadow(20, 40).bounce(2 + 2 * swing);
    pen.shape(
      `M-25 22V-10Q-25 -36 1 -36Q27 -36 27 -10V22${hem(14, 36)}${hem(1, 14)}${hem(-12, 36)}${
        hem(-25, 16)
      }Z`,
      pen.fade("#ffffff", "#8fb4e8"),
    );
    pen.patch(oval(-3, -13, 5, 8) + oval(15, -13, 5, 8) + oval(6, 5, 5, 6), "#232048");
    pen.patch(oval(-2, -12, 2) + oval(16, -12, 2), "#6ff");
  },
  toadstool(pen, swing) {
    pen.shadow(30).shape(
      oval(-11 + 5 * swing, 33, 9, 6) + oval(11 - 5 * swing, 33, 9, 6),
      "#b89c80",
      5,
    );
    pen.bounce(2 * Math.abs(swing)).context.rotate(0.05 * swing);
    pen.shape(slab(-20, -8, 40, 38, 14), pen.fade("#b8a088", "#f6e6c8", -5, 15), 6);
    pen.shape(
      "M-39 -4Q-36 -38 0 -38Q36 -38 39 -4Q0 6 -39 -4Z",
      pen.fade("#ff8ac2", "#b02a7c", -38, 0),
      6,
    );
    pen.patch(oval(-19, -17, 7, 6) + oval(4, -27, 7, 5) + oval(22, -12, 6, 5), "#fff0f6");
    pen.eyes(4, 12, 8, 3.5, INK, "#ff5a4a").line("M-2 22H11", INK, 3);
  },
};

function stone(pen: Pen): Pen {
  pen.patch("M-34 30H34L38 47H-30Z", "#05030c60");
  pen.shape(slab(-30, -44, 60, 82, 5), pen.fade("#4c5478", "#2c3050", 12, 38), 5);
  pen.shape(slab(-30, -44, 60, 58, 5), pen.fade("#8d97bb", "#727ca3", -44, 14), 0);
  return pen.line("M-25 -40H25", "#b4bcda", 2.5).line("M-29 26H29M-8 16V26M10 26V36", "#232640", 2);
}

const THINGS: Partial<Record<Picture, Painter>> = {
  gem: (pen) =>
    pen.halo(0, 0, 47, "#ffffff").shape("M0 -28L19 -5L0 28L-19 -5Z", "#b4b4b4", 6)
      .patch("M0 -28L-19 -5L0 3Z", "#fff").patch("M0 -28L19 -5L0 3Z", "#e0e0e0")
      .patch("M19 -5L0 28V3Z", "#888"),
  heart: (pen) =>
    pen.shape("M0 32C-56 -6 -20 -46 0 -17C20 -46 56 -6 0 32Z", pen.fade("#ff8095", "#e02850"))
      .patch(oval(-16, -13, 6, 5), "#ffffffb0"),
  magnet: (pen) =>
    pen.shape("M-29 -30H-10V2A10 10 0 0 0 10 2V-30H29V2A29 29 0 0 1 -29 2Z", "#4f8cff")
      .patch("M-29 -30h19v14h-19ZM10 -30h19v14h-19Z", "#f0f4ff"),
  barrel: (pen) =>
    pen.shape("M-26 -32Q-39 0 -26 34Q0 44 26 34Q39 0 26 -32Z", "#d8452e", 5)
      .line("M-31 -12Q0 -2 31 -12M-31 20Q0 30 31 20", "#5a2020", 4)
      .shape(oval(0, -31, 26, 9), "#f07850", 4).patch("M0 -2L11 17H-11Z", "#ffd45e"),
  flail: (pen) =>
    pen.shape(
      "M0 -42L10 -22L30 -30L22 -10L42 0L22 10L30 30L10 22L0 42L-10 22L-30 30L-22 10L-42 0L-22 -10L-30 -30L-10 -22Z",
      "#dfe6ff",
      4,
    )
      .shape(oval(0, 0, 24), "#7c86b0", 4).patch(oval(-8, -8, 7), "#c4ccf0"),
  link: (pen) => pen.shape(oval(0, 0, 34), "#aab2d8", 10).patch(oval(0, 0, 13), INK),
  crate: (pen) =>
    pen.shape(slab(-38, -38, 76, 76, 4), "#c98c4c", 6).shape(
      slab(-27, -27, 54, 54, 1),
      "#8e5a30",
      3,
    )
      .line("M-9 -26V26M9 -26V26", "#6a4024", 2).shape(
        "M-27 19L19 -27H27V-19L-19 27H-27Z",
        "#dba05c",
        3,
      )
      .patch([-32, 32].flatMap((x) => [oval(x, -32, 2), oval(x, 32, 2)]).join(""), INK),
  stone: (pen) => stone(pen).line("M12 -22l6 7l-3 8M-18 2h7", "#5b6489", 2),
  mossyStone: (pen) =>
    stone(pen).patch(oval(-13, 4, 16, 10) + oval(-18, 15, 6, 9) + oval(4, 9, 11, 6), "#4f9070")
      .patch(oval(-15, 1, 8, 4) + oval(14, -28, 7, 5), "#6cb384"),
  glow: (pen) => pen.halo(0, 0, 48, "#ffffff"),
  spark: (pen) =>
    pen.halo(14, 0, 33, "#ff9a2a").patch("M-46 0L16 -10A10 10 0 0 1 16 10Z", "#ffb43c")
      .patch("M-16 0L16 -6A6 6 0 0 1 16 6Z", "#fffbe0"),
  moon: (pen) =>
    pen.halo(0, 0, 48, "#58c8ff")
      .shape("M12 -32A34 34 0 1 0 32 12A25 25 0 0 1 12 -32Z", pen.fade("#ffffff", "#7fd4ff"), 4),
  chip: (pen) => pen.patch(oval(0, 0, 42, 32), "#fff"),
  grass: (pen) => pen.line("M-4 24Q-8 4 -22 -6M0 24Q2 0 -4 -22M5 24Q10 6 22 -10", "#35695f", 6),
  flowers(pen) {
    for (const [x, y] of [[-22, 2], [4, -20], [22, 12]]) {
      pen.line(`M${x} ${y}q3 10 0 20`, "#35695f", 4).halo(x, y, 22, "#7a9cff");
      pen.patch(oval(x, y, 5), "#c4d4ff");
    }
  },
  shell(pen) {
    pen.shape(star(11, 44, 33), "#f4d9b8", 4).shape(
      oval(0, 0, 35),
      pen.fade("#ff7850", "#b02c48"),
      4,
    );
    pen.line("M-14 -30Q-26 0 -14 30M10 -32Q0 0 10 32", "#7c1c3c", 2.5);
    pen.halo(-4, 0, 24, "#ffe060").shape(star(4, 13, 6), "#fff6c0", 3);
    pen.shape(oval(30, -10, 7) + oval(30, 10, 7), "#fff2a8", 4);
    pen.patch(oval(33, -9, 3, 4) + oval(33, 9, 3, 4), INK);
  },
  claw: (pen) =>
    pen.shape(
      "M-42 0Q-36 -32 2 -31Q32 -28 43 -6Q20 -14 4 0Q20 10 38 9Q26 29 -2 29Q-36 28 -42 0Z",
      pen.fade("#ff8c5c", "#b83048"),
    )
      .line("M-26 -12Q-14 -23 4 -21", "#ffc9a0", 4),
  leg: (pen) => pen.shape("M-44 -6L6 -20L44 12L4 -5L-44 8Z", "#c8404a", 6),
  brazier: (pen) =>
    pen.shadow(24).shape("M-7 0H7V24L17 35H-17L-7 24Z", "#4c5478", 6)
      .shape("M-27 -14H27Q24 10 0 10Q-24 10 -27 -14Z", pen.fade("#8d97bb", "#4c5478", -14, 10), 6)
      .shape(oval(0, -14, 25, 8), "#ffb03c", 4),
  wisp: (pen) =>
    pen.halo(0, 0, 48, "#50ffc0").patch(oval(0, 0, 15), "#eafff6").eyes(0, 0, 6, 2.5, INK),
  sun: (pen) => pen.shape(star(10, 42, 26), "#ffb43c").patch(oval(0, 0, 20), "#fff3b0"),
  boot: (pen) =>
    pen.shape("M-22 -32H8V2Q34 6 34 28H-24Z", pen.fade("#d09858", "#8e5a30"))
      .shape(slab(-26, -35, 38, 13, 4), "#f6e6c8", 4),
  hourglass: (pen) =>
    pen.shape("M-22 -32H22Q22 -10 4 0Q22 10 22 32H-22Q-22 10 -4 0Q-22 -10 -22 -32Z", "#bfe4ff")
      .patch("M-13 -16H13L0 -2ZM-18 30Q0 6 18 30Z", "#f0a830").line(
        "M-26 -33H26M-26 33H26",
        "#c98c4c",
        7,
      ),
  flame: (pen) =>
    pen.shape(
      "M2 -40Q4 -20 20 -6Q40 30 0 37Q-38 30 -20 -10L-11 -1Q-14 -24 2 -40Z",
      pen.fade("#ffb43c", "#f0482c"),
    )
      .patch("M1 0Q24 28 0 31Q-20 28 1 0Z", "#fff3b0"),
};

/** Strokes on a grid, so that the digits are the same with any fonts. */
const DIGITS = [
  oval(0, 0, 15, 26),
  "M-10 -16L3 -26V26",
  "M-15 -14C-12 -34 22 -30 13 -6L-14 26H16",
  "M-13 -21C10 -36 26 -6 -2 -2C30 0 14 38 -14 22",
  "M8 26V-26L-16 12H17",
  "M13 -26H-10L-12 -3C26 -14 22 40 -14 22",
  "M9 -26Q-16 -14 -15 11" + oval(0, 11, 15),
  "M-15 -26H15L-5 26",
  oval(0, -14, 12) + oval(0, 12, 15, 14),
  "M-9 26Q16 14 15 -11" + oval(0, -11, 15),
];

function createPen(size: number): Pen {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  // This keeps the canvas off the GPU, where each of its many paths would be a draw call.
  return new Pen(canvas.getContext("2d", { willReadFrequently: true })!);
}

export function paintAtlas(): HTMLCanvasElement {
  const pen = createPen(CELLS * CELL_SIZE), { context } = pen, scale = CELL_SIZE / 100;
  const paint = (painters: Partial<Record<Picture, Painter>>, poses: number): void => {
    for (const [picture, painter] of Object.entries(painters)) {
      for (let pose = 0; pose < poses; pose++) {
        const cell = CELL[picture as Picture] + pose;
        const x = cell % CELLS + 0.5, y = Math.floor(cell / CELLS) + 0.5;
        context.setTransform(scale, 0, 0, scale, x * CELL_SIZE, y * CELL_SIZE);
        painter(pen, Math.sin(2 * Math.PI * pose / POSES), pose);
      }
    }
  };
  paint(CREATURES, POSES);
  paint(THINGS, 1);
  paint({ digits: (pen, _, n) => pen.line(DIGITS[n], INK, 24).line(DIGITS[n], "#fff", 12) }, 10);
  return context.canvas;
}

/** Old paving under moss. Whatever crosses an edge is painted on the far side too, so it tiles. */
export function paintFloor(): HTMLCanvasElement {
  const size = 768, tile = size / 12, pen = createPen(size);
  pen.shape(slab(0, 0, size, size, 0), "#25404a", 0);
  for (let i = 0; i < 144; i++) {
    const x = i % 12 * tile, y = Math.floor(i / 12) * tile;
    const wear = Math.sin(x / size * 4 * Math.PI) + Math.cos((x + y) / size * 2 * Math.PI);
    if (wear + between(-1, 1) < -0.3) continue;
    const paving = slab(x + between(2, 5), y + between(2, 5), tile - 8, tile - 9, between(6, 14));
    pen.line(paving, "#1d313d", 4).shape(
      paving,
      `hsl(${between(208, 222)} 26% ${between(26, 30)}%)`,
      0,
    );
  }
  for (let i = 0; i < 500; i++) {
    const x = between(0, size), y = between(0, size), radius = between(30, 80);
    for (const left of [x - size, x, x + size]) {
      for (const top of [y - size, y, y + size]) {
        if (i < 26) pen.halo(left, top, radius, "#27504c");
        else {pen.patch(
            oval(left, top, radius / 30, radius / 45),
            i % 2 ? "#ffffff0c" : "#00000018",
          );}
      }
    }
  }
  return pen.context.canvas;
}
