// The named objects of a scene: what each has become, and its ids and lines in the report.

import type { Object3D } from "../../core/three.ts";
import type { Obstacle } from "../../grid/types.ts";
import { nameOf } from "./scene.ts";
import type { SceneImportReport } from "./types.ts";

/** What has become of a named object so far. */
export class ImportedObject {
  readonly parts: Omit<Obstacle, "id" | "group">[] = [];
  /** Reasons for which some of it was skipped. */
  readonly faults: Set<string> = new Set();
  readonly warnings: Set<string> = new Set();
  isApproximate: boolean = false;
  /** The least y of its solids that go below the floor; infinite if none does. */
  lowest: number = Infinity;
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  addTo(report: SceneImportReport, groundY: number | null): void {
    const { name, parts, lowest } = this;
    for (const reason of this.faults) report.skipped.push({ name, reason });
    for (const reason of this.warnings) report.warnings.push({ name, reason });
    if (this.isApproximate) {
      const reason = `no single hitbox fits it, so it became ${parts.length} obstacles`;
      report.approximated.push({ name, reason, obstacles: parts.length });
    }
    if (lowest < Infinity) {
      const reason =
        `it reaches down to y = ${+lowest.toFixed(2)}, below the floor at ${groundY}; ` +
        "to walk down there, raise the scene or lower groundY";
      report.warnings.push({ name, reason });
    }
  }
}

/** The objects of one import. No two of their groups, ids and aliases are the same. */
export class ImportedObjects {
  readonly byOwner: Map<Object3D, ImportedObject> = new Map();
  /** How often each name has been asked for. */
  readonly #uses = new Map<string, number>();
  readonly #prefix: string;

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  of(owner: Object3D): ImportedObject {
    const thing = this.byOwner.get(owner) ??
      new ImportedObject(this.#claim(this.#prefix + nameOf(owner)));
    this.byOwner.set(owner, thing);
    return thing;
  }

  /** The obstacles of them all. An alias is the name in the file, where GLTFLoader changed it. */
  toObstacles(withAliases: boolean): Obstacle[] {
    return [...this.byOwner].flatMap(([{ name, userData }, { name: group, parts }]) => {
      const hasAlias = withAliases && typeof userData.name === "string" && userData.name !== name;
      const alias = hasAlias && { alias: this.#claim(this.#prefix + userData.name) };
      return parts.map((part, i) => {
        const id = parts.length > 1 ? this.#claim(`${group}/${i + 1}`) : group;
        return { id, group, ...alias, ...part };
      });
    });
  }

  /** Hands out a name once. One that is taken gets "#2", "#3" and so on. */
  #claim(wanted: string): string {
    let name = wanted, uses = this.#uses.get(wanted) ?? 0;
    while (this.#uses.has(name)) name = `${wanted}#${++uses}`;
    this.#uses.set(name, 1).set(wanted, Math.max(uses, 1));
    return name;
  }
}
