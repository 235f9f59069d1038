// The user's links, in memory and as bytes hold them.

import * as is from "../../core/stored/shapes.ts";
import type { Planner } from "../../pathfinding/planner.ts";
import { copyLink } from "../../pathfinding/query.ts";
import type { PathLink } from "../../pathfinding/types.ts";
import { orDamaged } from "./obstacle_format.ts";

export function linkShape(): is.Shape<PathLink> {
  const point = is.object({ x: is.finite, y: is.finite, z: is.finite });
  return is.object({
    id: is.string,
    from: point,
    to: point,
    kind: is.string,
    cost: is.optional(is.range(0)),
    twoWay: is.optional(is.boolean),
  });
}

export function storeLink({ id, from, to, kind, cost, twoWay }: PathLink): PathLink {
  const plain = ({ x, y, z }: PathLink["from"]): PathLink["from"] => ({ x, y, z });
  return { id, from: plain(from), to: plain(to), kind, cost, twoWay };
}

/** Stored links as a planner would hold them, so that it refuses none halfway through a restore. */
export function readLinks(action: string, links: readonly PathLink[]): PathLink[] {
  return orDamaged(action, () => links.map(copyLink));
}

/** Each planner's links as they were last listed, which snapshots share until one changes. */
const lists = /* @__PURE__ */ new WeakMap<Planner, [version: number, readonly PathLink[]]>();

export function saveLinks(planner: Planner): readonly PathLink[] {
  const { linkVersion, links } = planner;
  if (lists.get(planner)?.[0] !== linkVersion) {
    lists.set(planner, [linkVersion, [...links.values()]]);
  }
  return lists.get(planner)![1];
}

export function restoreLinks(planner: Planner, links: readonly PathLink[]): void {
  if (links === saveLinks(planner)) return;
  for (const id of [...planner.links.keys()]) planner.removeLink(id);
  for (const link of links) planner.addLink(link);
  lists.set(planner, [planner.linkVersion, links]);
}
