// What a level-up offers. Each upgrade is named after its picture.

import { draw } from "./dice.ts";

export const UPGRADES = {
  spark: { title: "Lantern sparks", text: "One more spark in each volley" },
  moon: { title: "Moon blade", text: "Slices through a row of foes" },
  sun: { title: "Sunbeam", text: "Burns everything in a line" },
  wisp: { title: "Wisps", text: "Circle you, and sting" },
  flame: { title: "Hotter flame", text: "20% more damage" },
  hourglass: { title: "Hourglass", text: "Weapons fire 15% faster" },
  boot: { title: "Swift boots", text: "Run 10% faster" },
  magnet: { title: "Lodestone", text: "Draws gems from further off" },
  heart: { title: "Stout heart", text: "20 more health, and heals 50" },
};

export type Upgrade = keyof typeof UPGRADES;
export type Ranks = Record<Upgrade, number>;

export const TOP_RANK = 5;
const NAMES = Object.keys(UPGRADES) as Upgrade[];

export function startingRanks(): Ranks {
  return { ...Object.fromEntries(NAMES.map((name) => [name, 0])) as Ranks, spark: 1 };
}

/** Three upgrades to choose from. The first level-up offers the other weapons. */
export function offer(ranks: Ranks): Upgrade[] {
  if (ranks.moon + ranks.sun + ranks.wisp === 0) return ["moon", "sun", "wisp"];
  return draw(NAMES.filter((name) => ranks[name] < TOP_RANK || name === "heart"), 3);
}

/** The experience that it takes to leave a level. */
export function xpToLeave(level: number): number {
  return Math.round(2 + 3 * level + 0.45 * level ** 2);
}
