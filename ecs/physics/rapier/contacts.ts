import type { Point2 } from "../../transform/transform.ts";
import type { BodyHost, Impact, PointVisitor } from "../body_world.ts";
import type { CollisionPair } from "../collisions.ts";
import { shouldCollide } from "../filter.ts";
import { COMPUTE_IMPULSE, type Hooks, type RawWorld } from "./api.ts";
import type { RapierBody } from "./body.ts";
import { type RapierShape, ShapeTable } from "./shapes.ts";

/** Two shapes that touch, and the pair of entities that this counts toward. */
export interface RapierTouch {
  readonly a: RapierShape;
  readonly b: RapierShape;
  readonly pair: CollisionPair;
}

function involvesSensor(a: RapierShape, b: RapierShape): boolean {
  return a.part.isSensor || b.part.isSensor;
}

function otherOf({ a, b }: RapierTouch, shape: RapierShape): RapierShape {
  return a === shape ? b : a;
}

/** Puts a shape's touches into an order that a restore keeps, as it does not that of their starts. */
function sortTouches(shape: RapierShape): RapierTouch[] {
  return shape.touches.sort((first, second) => {
    const a = otherOf(first, shape), b = otherOf(second, shape);
    return a.body.id - b.body.id || a.index - b.index;
  });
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
  readonly shapes = new ShapeTable();
  touchCount = 0;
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
    this.touchCount++;
    touch.a.touches.push(touch);
    touch.b.touches.push(touch);
  }

  /** Forgets a shape that is going, and ends its touches. */
  remove(shape: RapierShape): void {
    this.shapes.delete(shape);
    sortTouches(shape);
    while (shape.touches.length > 0) this.#end(shape.touches.at(-1)!);
  }

  forEachTouching(body: RapierBody, visit: (other: number, categoryBits: number) => void): void {
    for (const shape of body.shapes) {
      for (const touch of sortTouches(shape)) {
        const { body, part } = otherOf(touch, shape);
        if (!part.isSensor) visit(body.id, part.categoryBits);
      }
    }
  }

  forEachPoint(visit: PointVisitor): void {
    for (const shape of this.shapes.list()) {
      for (const { a, b } of shape.touches) {
        if (a !== shape || involvesSensor(a, b)) continue;
        this.#forEachPointOf(a, b, ({ x, y }, normal) => visit(x, y, normal.x, normal.y));
      }
    }
  }

  #end(touch: RapierTouch): void {
    this.touchCount--;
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
