// The ECS workloads. Each adds to a scene, so that they can be combined into a whole frame.

import {
  AIComponent,
  BulletComponent,
  ColliderComponent,
  CrowdAgentComponent,
  type Entity,
  type Point2,
  RigidbodyComponent,
  type Scene,
  SpatialHash2D,
  TransformComponent,
  VelocityComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "../../ecs/mod.ts";
import { at, heavy, placed } from "../../tests/ecs/support.ts";
import { Random } from "../../tests/support/random.ts";

export const RADIUS = 0.5;
export const CHASE_SPEED = 3;
export const BOUNCY = { density: 1, friction: 0, restitution: 1 };

export interface Mover extends Point2 {
  velocity: Point2;
}

/** Half the side of a square that gives each of `count` things 20 m². */
export function halfSide(count: number): number {
  return Math.sqrt(20 * count) / 2;
}

export function corners(half: number): Point2[] {
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => ({ x: x * half, y: y * half }));
}

/** Things at random in a square, each heading its own way at `speed`. */
export function scatter(count: number, half: number, speed: number): Mover[] {
  const random = new Random(count + speed);
  return Array.from({ length: count }, () => {
    const angle = random.range(0, 2 * Math.PI);
    const velocity = { x: speed * Math.cos(angle), y: speed * Math.sin(angle) };
    return { x: random.range(1 - half, half - 1), y: random.range(1 - half, half - 1), velocity };
  });
}

/** A loose disc round the origin, in the pattern of a sunflower's seeds. */
export function disc(count: number): Point2[] {
  return Array.from({ length: count }, (_, i) => {
    const distance = 0.6 * Math.sqrt(i + 4), angle = i * Math.PI * (3 - Math.sqrt(5));
    return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
  });
}

/** Elastic balls in a walled square, which keep moving and so stay awake. */
export function addScatteredBodies(scene: Scene, count: number): Entity[] {
  const half = halfSide(count);
  heavy(scene, 0, 0, { shape: "chain", vertices: corners(half), loop: true, ...BOUNCY }, "static");
  return scatter(count, half, 4).map(({ x, y, velocity }) => {
    const ball = heavy(scene, x, y, { radius: RADIUS, ...BOUNCY });
    ball.addComponent(VelocityComponent, velocity);
    return ball;
  });
}

/** A player who stands at the origin, and enemies of one tier that press toward it. */
export function addHorde(scene: Scene, count: number, tier: "crowd" | "heavy"): Entity[] {
  const target = heavy(scene, 0, 0, { radius: RADIUS }, "kinematic");
  return disc(count).map(({ x, y }) => {
    const enemy = placed(scene, x, y);
    enemy.addComponent(AIComponent, { target, speed: CHASE_SPEED });
    if (tier === "crowd") return enemy.addComponent(CrowdAgentComponent, { radius: RADIUS }).entity;
    enemy.addComponent(RigidbodyComponent, { fixedRotation: true });
    return enemy.addComponent(ColliderComponent, { radius: RADIUS, friction: 0 }).entity;
  });
}

export function addLightEntities(scene: Scene, count: number): Entity[] {
  return scatter(count, 100, 5).map(({ x, y, velocity }) =>
    placed(scene, x, y).addComponent(VelocityComponent, velocity).entity
  );
}

/** Gems that lie about, and a collector. */
export function addGems(scene: Scene, count: number): Entity[] {
  placed(scene, 0, 0).addComponent(XPCollectorComponent);
  return scatter(count, 100, 0).map(({ x, y }) =>
    placed(scene, x, y).addComponent(XPGemComponent).entity
  );
}

export function addBullet(scene: Scene, { x, y, velocity }: Mover): Entity {
  const bullet = scene.createEntity("Bullet");
  bullet.addComponent(TransformComponent, { x, y });
  bullet.addComponent(VelocityComponent, velocity);
  return bullet.addComponent(BulletComponent).entity;
}

/** The mean distance from each point to its nearest neighbour, as a part of a diameter. */
export function spacing(points: readonly Point2[]): number {
  const hash = new SpatialHash2D(4 * RADIUS);
  points.forEach(({ x, y }, i) => hash.insert(i, x, y));
  const nearest = points.map(({ x, y }, i) =>
    hash.queryCircle(x, y, 4 * RADIUS).reduce(
      (least, j) => j === i ? least : Math.min(least, Math.hypot(points[j].x - x, points[j].y - y)),
      4 * RADIUS,
    )
  );
  return nearest.reduce((sum, distance) => sum + distance) / points.length / (2 * RADIUS);
}

export function spacingOf(entities: readonly Entity[]): number {
  return spacing(entities.map(at));
}

/** The median time of one piece of work over that of another, when the two take turns. */
export function ratioInTurns(ours: () => void, theirs: () => void, turns: number): number {
  const times: number[][] = [[], []];
  for (let turn = -turns / 2; turn < turns; turn++) {
    [ours, theirs].forEach((work, side) => {
      const start = performance.now();
      work();
      if (turn >= 0) times[side].push(performance.now() - start);
    });
  }
  const [a, b] = times.map((each) => each.sort((x, y) => x - y)[each.length >> 1]);
  return a / b;
}
