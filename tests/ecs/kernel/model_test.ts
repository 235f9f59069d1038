// Random changes, made also from listeners and inside query loops, against a model of plain Maps.

import { assert, assertEquals } from "@std/assert";
import {
  type ComponentType,
  defineComponent,
  type Entity,
  PhysicsMaterialComponent,
  RigidbodyComponent,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { Random } from "../../support/random.ts";
import { bodiesMatch, heavy, idsOf, run, topDown } from "../support.ts";

type Counter = ComponentType<{ value: number }>;
const TYPES: Counter[] = ["A", "B", "C"].map((name) => defineComponent(name, { value: -1 }));

class Twin {
  readonly scene = topDown();
  readonly model = new Map<Entity, Map<Counter, number>>();
  readonly everyone: Entity[] = [];
  /** Additions less removals, as listeners heard them. */
  readonly heard = new Map<Counter, Set<Entity>>(TYPES.map((type) => [type, new Set()]));
  readonly #random: Random;
  /** Entities in the middle of losing something, to which nothing may be added. */
  readonly #busy: Entity[] = [];
  #depth = 0;

  constructor(seed: number) {
    this.#random = new Random(seed);
    for (const [type, holders] of this.heard) {
      this.scene.onAdd(type, (entity, { value }) => {
        assert(!holders.has(entity));
        assertEquals(value, this.model.get(entity)!.get(type));
        holders.add(entity);
        this.#maybeAct();
      });
      this.scene.onRemove(type, (entity, { value }) => {
        assert(holders.delete(entity) && Number.isInteger(value));
        this.#maybeAct();
      });
    }
    this.scene.on("collisionStart", () => this.#maybeAct());
    this.scene.on("collisionEnd", () => this.#maybeAct());
  }

  #maybeAct(): void {
    if (this.#depth < 4 && this.#random.chance(0.5)) this.act();
  }

  act(): void {
    const random = this.#random, roll = random.next(), type = random.pick(TYPES);
    const entity = random.pick(random.chance(0.9) ? [...this.model.keys()] : this.everyone);
    this.#depth++;
    if (!entity || roll < 0.17) this.#create();
    else if (roll < 0.3) this.#lose(entity, () => this.#destroy(entity));
    else if (roll < 0.45) this.#lose(entity, () => this.#remove(entity, type));
    else if (roll < 0.5 && this.#depth < 3) this.#loop(type);
    else if (this.model.has(entity) && !this.#busy.includes(entity)) this.#change(entity, type);
    this.#depth--;
  }

  #change(entity: Entity, type: Counter): void {
    const random = this.#random, roll = random.next();
    if (roll < 0.1) entity.removeComponent(RigidbodyComponent);
    else if (roll < 0.2) entity.addComponent(RigidbodyComponent);
    else if (roll < 0.3) entity.addComponent(PhysicsMaterialComponent, { friction: roll });
    else this.#set(entity, type, random.chance(0.7) ? random.int(0, 99) : undefined);
  }

  #create(): void {
    const entity = heavy(this.scene, this.#random.range(0, 6), this.#random.range(0, 6));
    this.model.set(entity, new Map());
    this.everyone.push(entity);
  }

  #lose(entity: Entity, change: () => void): void {
    this.#busy.push(entity);
    change();
    this.#busy.pop();
  }

  #destroy(entity: Entity): void {
    const lived = this.model.delete(entity);
    assertEquals(this.scene.destroyEntity(entity), lived);
  }

  #remove(entity: Entity, type: Counter): void {
    const had = this.model.get(entity)?.delete(type) ?? false;
    assertEquals(entity.removeComponent(type), had);
  }

  #set(entity: Entity, type: Counter, value: number | undefined): void {
    const components = this.model.get(entity)!;
    components.set(type, value ?? components.get(type) ?? -1);
    entity.addComponent(type, { value });
  }

  /** A loop visits once each entity that has the component throughout, and none that lacks it. */
  #loop(type: Counter): void {
    const steady = new Set(this.#holders(type)), seen = new Set<Entity>();
    const stop = this.scene.onRemove(type, (entity) => steady.delete(entity));
    for (const entity of this.scene.query(type)) {
      assert(entity.hasComponent(type) && !seen.has(entity));
      seen.add(entity);
      this.#maybeAct();
    }
    stop();
    for (const entity of steady) assert(seen.has(entity));
  }

  #holders(...types: Counter[]): Entity[] {
    return [...this.model].filter(([, has]) => types.every((type) => has.has(type))).map(([e]) =>
      e
    );
  }

  compare(): void {
    const { scene, model } = this, [a, b, c] = TYPES;
    assertEquals(scene.entityCount, model.size);
    assertEquals(scene.query(TransformComponent).size, model.size);
    for (const entity of this.everyone) {
      assertEquals(entity.isValid, model.has(entity));
      for (const type of TYPES) {
        assertEquals(entity.tryGetComponent(type)?.value, model.get(entity)?.get(type));
      }
    }
    for (const [type, holders] of this.heard) {
      assertEquals(idsOf(holders), idsOf(this.#holders(type)));
    }
    assertEquals([...scene.query(a, b).ids], idsOf(this.#holders(a, b)));
    const lacking = this.#holders(a).filter((entity) => !model.get(entity)!.has(c));
    assertEquals(idsOf(scene.query(a).without(c)), idsOf(lacking));
    assert(bodiesMatch(scene));
  }
}

Deno.test("Random changes from anywhere agree with a model", () => {
  for (let seed = 0; seed < 20; seed++) {
    const twin = new Twin(seed);
    for (let round = 0; round < 30; round++) {
      for (let i = 0; i < 8; i++) twin.act();
      run(twin.scene, 1);
      twin.compare();
    }
  }
});
