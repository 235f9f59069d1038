// The light tier: integration beside a bare loop, the spatial hash beside flatbush, gems, weapon
// queries, and the life of an entity.

import Flatbush from "flatbush";
import {
  type Entity,
  SpatialHash2D,
  VelocityIntegrationSystem,
  XPCollectionSystem,
} from "../ecs/mod.ts";
import { at, run, STEP, topDown } from "../tests/ecs/support.ts";
import { addBullet, addGems, addHorde, addLightEntities, scatter } from "./support/ecs_scenes.ts";
import { benchInTurns } from "./support/turns.ts";

/** The same sums as the system, on dense arrays with no entities. */
function bareMovers(count: number): { x: Float64Array; step(dt: number): void } {
  const movers = scatter(count, 100, 5);
  const x = Float64Array.from(movers, (m) => m.x), y = Float64Array.from(movers, (m) => m.y);
  const vx = Float64Array.from(movers, (m) => m.velocity.x);
  const vy = Float64Array.from(movers, (m) => m.velocity.y);
  const [ax, ay, drag, limit] = [0, 0, 0, 1000].map((value) => new Float64Array(count).fill(value));
  const step = (dt: number): void => {
    for (let i = 0; i < count; i++) {
      const slowing = drag[i] * dt, kept = slowing < 1 ? 1 - slowing : 0;
      const u = (vx[i] + ax[i] * dt) * kept, v = (vy[i] + ay[i] * dt) * kept;
      const squared = u * u + v * v;
      const scale = squared > limit[i] * limit[i] ? limit[i] / Math.sqrt(squared) : 1;
      x[i] += (vx[i] = u * scale) * dt;
      y[i] += (vy[i] = v * scale) * dt;
    }
  };
  return { x, step };
}

function benchIntegration(count: number): void {
  const scene = topDown(), entities = addLightEntities(scene, count), bare = bareMovers(count);
  const system = scene.getSystem(VelocityIntegrationSystem);
  system.onUpdate(STEP);
  bare.step(STEP);
  if (entities.some((entity, i) => at(entity).x !== bare.x[i])) throw new Error("Movers differ");
  const group = `integrate ${count.toLocaleString("en")} light entities`;
  benchInTurns(group, 100, () => system.onUpdate(STEP), "bare loop", () => bare.step(STEP));
  Deno.bench("whole step", { group }, () => scene.update(STEP));
}

function benchIndex(count: number): void {
  const half = Math.sqrt(count), reach = 3, hash = new SpatialHash2D(), found: number[] = [];
  const gems = scatter(count, half, 0), queries = scatter(count / 10, half, 1);
  const ours = (visit: (ids: number[]) => void): void => {
    hash.clear();
    for (let i = 0; i < count; i++) hash.insert(i, gems[i].x, gems[i].y);
    for (const { x, y } of queries) {
      visit(hash.queryBox(x - reach, y - reach, x + reach, y + reach, found));
    }
  };
  const theirs = (visit: (ids: number[]) => void): void => {
    const index = new Flatbush(count);
    for (const { x, y } of gems) index.add(x, y);
    index.finish();
    for (const { x, y } of queries) visit(index.search(x - reach, y - reach, x + reach, y + reach));
  };
  const [a, b] = [ours, theirs].map((search) => {
    const answers: string[] = [];
    search((ids) => answers.push(ids.toSorted().join()));
    return answers.join(";");
  });
  if (a !== b) throw new Error("The spatial hash and flatbush differ");
  const group = `index ${count.toLocaleString("en")} gems and query a tenth as often`;
  const ignore = (): void => {};
  benchInTurns(group, 50, () => ours(ignore), "flatbush", () => theirs(ignore));
}

function benchGems(count: number): void {
  const scene = topDown(), system = scene.getSystem(XPCollectionSystem);
  addGems(scene, count);
  const group = `attract and collect among ${count.toLocaleString("en")} gems`;
  Deno.bench("sidle", { group }, () => system.onUpdate(STEP));
}

function benchWeapons(count: number): void {
  const scene = topDown(), group = `weapons in a horde of ${count.toLocaleString("en")}`;
  addHorde(scene, count, "crowd");
  run(scene, 60);
  const from = { x: 3, y: 1 }, along = { x: 1, y: 0.7 }, out: Entity[] = [];
  const [shot] = scatter(1, 10, 60);
  Deno.bench("5 nearest", { group }, () => void scene.queryNearest(from, 5, {}, out));
  Deno.bench("circle of 3 m", { group }, () => void scene.queryCircle(from, 3, {}, out));
  Deno.bench("ray", { group }, () => void scene.raycast(from, along));
  Deno.bench("make and destroy a bullet", { group }, () => {
    scene.destroyEntity(addBullet(scene, shot));
  });
}

const scale = Deno.args.includes("large") ? 10 : 1;
benchIntegration(50_000 * scale);
benchIndex(10_000 * scale);
benchGems(10_000 * scale);
benchWeapons(2000 * scale);
