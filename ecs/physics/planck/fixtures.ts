import type { ColliderPiece } from "../../space/pieces.ts";
import {
  type Body,
  ChainShape,
  CircleShape,
  type Fixture,
  PolygonShape,
  type Shape,
} from "./planck.ts";

function shapeOf({ kind, points, part }: ColliderPiece, unitsPerMeter: number): Shape {
  const vertices = Array.from({ length: points.length / 2 }, (_, i) => ({
    x: points[2 * i] / unitsPerMeter,
    y: points[2 * i + 1] / unitsPerMeter,
  }));
  if (kind === "circle") return new CircleShape(vertices[0], part.radius / unitsPerMeter);
  return kind === "chain" ? new ChainShape(vertices, part.loop) : new PolygonShape(vertices);
}

/** Gives a body one fixture for each piece, in place of those that it had, and returns them. */
export function replaceFixtures(
  body: Body,
  pieces: readonly ColliderPiece[],
  unitsPerMeter: number,
): Fixture[] {
  for (let old = body.getFixtureList(); old; old = body.getFixtureList()) body.destroyFixture(old);
  return pieces.map((piece) => {
    const { density, friction, restitution, isSensor, ...filter } = piece.part;
    return body.createFixture(shapeOf(piece, unitsPerMeter), {
      density,
      friction,
      restitution,
      isSensor,
      filterCategoryBits: filter.categoryBits,
      filterMaskBits: filter.maskBits,
      filterGroupIndex: filter.groupIndex,
    });
  });
}

/**
 * Has the next step look for a body's contacts before it solves. After a teleport or a change of
 * type planck looks only afterward, so that for one step the body would touch nothing.
 */
export function seekContacts(body: Body): void {
  // planck's private flag for new fixtures. Should it go, the contacts merely come a step late.
  (body.getWorld() as { m_newFixture?: boolean }).m_newFixture = true;
}

/** Wakes a body and those near it. planck would let them sleep through a change to its shapes. */
export function wakeAround(body: Body): void {
  body.setAwake(true);
  if (!body.isActive()) return;
  for (let edge = body.getContactList(); edge; edge = edge.next) edge.other?.setAwake(true);
  for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) {
    for (let child = 0; child < fixture.getShape().getChildCount(); child++) {
      body.getWorld().queryAABB(fixture.getAABB(child), (other) => {
        other.getBody().setAwake(true);
        return true;
      });
    }
  }
}
