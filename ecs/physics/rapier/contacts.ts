import type { Point2 } from "../../transform/transform.ts";
import type { BodyHost, Impact, PointVisitor } from "../body_world.ts";
import type { CollisionPair } from "../collisions.ts";
import { shouldCollide } from "../filter.ts";
import { COMPUTE_IMPULSE, type Hooks, type RawWorld } from "./api.ts";
import type { RapierBody } from "./body.ts";
import type { RapierShape } from "./shapes.ts";

/** Two shapes that touch, and the pair of entities that this counts toward. */
export interface RapierTouch {
  readonly a: RapierShape;
  readonly b: RapierShape;
  readonly pair: CollisionPair;
}

function involvesSensor(a: RapierShape, b: RapierShape): boolean {
  return a.part.isSensor || b.part.isSensor;
}

/** How fast a point of a body moves along a direction. */
function speedAlong(body: RapierBody, point: Point2, direction: Point2): number {
  const { velocity, angularVelocity } = body;
  const speed = velocity.x * direction.x + velocity.y * direction.y;
  if (angularVelocity === 0) return speed;
  const { x, y } = body.raw.worldCom();
  return speed + angularVelocity * ((point.x - x) * direction.y - (point.y - y) * direction.x);
}

/** Passes Rapier's contacts on to the bridge, and answers which shapes may make one. */
export class RapierContacts {
  /** By Rapier's handle. */
  readonly shapes = new Map<number, RapierShape>();
  /** In the order that they began. */
  readonly touches = new Set<RapierTouch>();
  readonly #host: BodyHost;
  readonly #world: RawWorld;

  constructor(world: RawWorld, host: BodyHost) {
    this.#world = world;
    this.#host = host;
  }

  readonly hooks: Hooks = {
    filterContactPair: (handleA, handleB) => {
      const a = this.shapes.get(handleA)!, b = this.shapes.get(handleB)!;
      const meets = shouldCollide(a.part, b.part) && (involvesSensor(a, b) ||
        !this.#host.catchesOnSeam(a.body.id, a.index, b.body.id, b.index));
      return meets ? COMPUTE_IMPULSE : null;
    },
    filterIntersectionPair: (handleA, handleB) => {
      const a = this.shapes.get(handleA)!, b = this.shapes.get(handleB)!;
      return shouldCollide(a.part, b.part) && !this.#host.areJoined(a.body.id, b.body.id);
    },
  };

  /** Takes one of Rapier's events, while the bodies' copies are still those from before the step. */
  readonly take = (handleA: number, handleB: number, started: boolean): void => {
    const a = this.shapes.get(handleA), b = this.shapes.get(handleB);
    // The touches of a shape that is gone were ended when it went.
    if (!a || !b) return;
    const { touches } = a.touches.length < b.touches.length ? a : b;
    const touch = touches.find((it) => it.a === a && it.b === b || it.a === b && it.b === a);
    if (touch && !started) this.#end(touch);
    if (touch || !started) return;
    const isSensor = involvesSensor(a, b);
    // Rapier's own sweep through a sensor asks no hook.
    if (isSensor && !this.hooks.filterIntersectionPair(handleA, handleB)) return;
    const pair = this.#host.begin(a.body.id, b.body.id, isSensor, () => this.#describe(a, b));
    if (pair) this.add({ a, b, pair });
  };

  add(touch: RapierTouch): void {
    this.touches.add(touch);
    touch.a.touches.push(touch);
    touch.b.touches.push(touch);
  }

  /** Forgets a shape that is going, and ends its touches. */
  remove(shape: RapierShape): void {
    this.shapes.delete(shape.raw.handle);
    while (shape.touches.length > 0) this.#end(shape.touches.at(-1)!);
  }

  forEachTouching(body: RapierBody, visit: (other: number, categoryBits: number) => void): void {
    for (const shape of body.shapes) {
      for (const { a, b } of shape.touches) {
        const { body, part } = a === shape ? b : a;
        if (!part.isSensor) visit(body.id, part.categoryBits);
      }
    }
  }

  forEachPoint(visit: PointVisitor): void {
    for (const { a, b } of this.touches) {
      if (involvesSensor(a, b)) continue;
      this.#forEachPointOf(a, b, ({ x, y }, normal) => visit(x, y, normal.x, normal.y));
    }
  }

  #end(touch: RapierTouch): void {
    this.touches.delete(touch);
    for (const { touches } of [touch.a, touch.b]) touches.splice(touches.lastIndexOf(touch), 1);
    this.#host.end(touch.pair);
  }

  /** The normal is from `a` to `b`. */
  #forEachPointOf(
    a: RapierShape,
    b: RapierShape,
    visit: (point: Point2, normal: Point2) => void,
  ): void {
    this.#world.contactPair(a.raw, b.raw, (manifold, flipped) => {
      const { x, y } = manifold.normal(), normal = flipped ? { x: 0 - x, y: 0 - y } : { x, y };
      for (let i = 0; i < manifold.numSolverContacts(); i++) {
        visit(manifold.solverContactPoint(i), normal);
      }
    });
  }

  #describe(a: RapierShape, b: RapierShape): Impact {
    const { x, y } = (a.part.isSensor ? b : a).body;
    const impact = { x, y, normalX: 0, normalY: 0, speed: 0 };
    if (involvesSensor(a, b)) return impact;
    let isFirst = true;
    this.#forEachPointOf(a, b, (point, normal) => {
      const closing = speedAlong(a.body, point, normal) - speedAlong(b.body, point, normal);
      impact.speed = Math.max(impact.speed, closing);
      if (isFirst) Object.assign(impact, point, { normalX: normal.x, normalY: normal.y });
      isFirst = false;
    });
    return impact;
  }
}
