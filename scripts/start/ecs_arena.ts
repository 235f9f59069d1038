// A survivors-like game with no screen, which plays itself and checks its own books.

import {
  AIComponent,
  boxCollider,
  BulletComponent,
  ColliderComponent,
  createScene,
  CrowdAgentComponent,
  DamageComponent,
  type Entity,
  HealthComponent,
  PhysicsSystem,
  PlayerControllerComponent,
  type Point2,
  RigidbodyComponent,
  type Scene,
  TransformComponent,
  VelocityComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "../../ecs/mod.ts";
import { Random } from "../../tests/support/random.ts";

const WALL = 1, PLAYER = 2, ENEMY = 4;
/** Half the arena's side, in metres. */
const HALF = 50;
export const POPULATION = { brutes: 100, horde: 1000, gems: 10_000 };

export class Arena {
  readonly scene: Scene;
  readonly player: Entity;
  readonly tally = { shots: 0, hits: 0, kills: 0, gems: 0, gemValue: 0, wounds: 0 };
  readonly #random = new Random(7);
  /** A metre, in the scene's units. */
  readonly #metre: number;
  #steps = 0;

  constructor(unitsPerMeter: number = 1) {
    const scene = this.scene = createScene({ gravity: { x: 0, y: 0 }, unitsPerMeter });
    this.#metre = unitsPerMeter;
    for (const side of [-HALF, HALF]) {
      this.#addWall(side, 0, 0.1, HALF);
      this.#addWall(0, side, HALF, 0.1);
      this.#addWall(side / 2, side / 2, 3, 1);
    }
    this.player = this.#addPlayer();
    for (let i = 0; i < POPULATION.brutes; i++) this.#addEnemy("Brute");
    for (let i = 0; i < POPULATION.horde; i++) this.#addEnemy("Zombie");
    for (let i = 0; i < POPULATION.gems; i++) this.#addGem(this.#anywhere(), 1);

    scene.on(
      "hit",
      ({ entity }) => entity === this.player ? this.tally.wounds++ : this.tally.hits++,
    );
    scene.on("death", ({ entity }) => this.#onDeath(entity));
    scene.onRemove(XPGemComponent, (_gem, { xpValue }) => {
      this.tally.gems++;
      this.tally.gemValue += xpValue;
    });
    scene.addSystem({ onUpdate: () => this.#play() });
  }

  get xp(): number {
    return this.player.getComponent(XPCollectorComponent).xp;
  }

  /** What is wrong with the game, if anything. */
  faults(): string[] {
    const { scene } = this, faults: string[] = [], edge = HALF * this.#metre;
    const { x, y } = scene.getColumns(TransformComponent);
    for (const id of scene.query(TransformComponent).ids) {
      if (Math.abs(x[id]) <= edge && Math.abs(y[id]) <= edge) continue;
      faults.push(`entity ${id} left the arena, for (${x[id]}, ${y[id]})`);
    }
    if (this.xp !== this.tally.gemValue) {
      faults.push(`the player has ${this.xp} XP from gems worth ${this.tally.gemValue}`);
    }
    const heavy = scene.query(RigidbodyComponent),
      world = scene.getSystem(PhysicsSystem).getWorld();
    let matched = 0;
    for (let body = world.getBodyList(); body; body = body.getNext()) {
      const entity = body.getUserData() as Entity;
      if (entity.tryGetComponent(RigidbodyComponent)?.body === body) matched++;
    }
    if (matched !== heavy.size || matched !== world.getBodyCount()) {
      faults.push(`${heavy.size} heavy entities have ${world.getBodyCount()} bodies`);
    }
    return faults;
  }

  /** The player runs from corner to corner, into the walls, and fires at the nearest enemies. */
  #play(): void {
    const { scene, player } = this, leg = Math.floor(this.#steps / 720) % 4;
    player.addComponent(PlayerControllerComponent, {
      directionX: [1, -1, -1, 1][leg],
      directionY: [0.3, 0.6, -1, -0.2][leg],
    });
    if (scene.query(XPGemComponent).size < POPULATION.gems) this.#addGem(this.#anywhere(), 1);
    if (this.#steps++ % 3 !== 0) return;
    const from = player.getComponent(TransformComponent);
    for (const enemy of scene.queryNearest(from, 3, { maskBits: ENEMY })) {
      const to = enemy.getComponent(TransformComponent), dx = to.x - from.x, dy = to.y - from.y;
      const scale = 150 * this.#metre / Math.sqrt(dx * dx + dy * dy);
      const shot = this.#addAt("Bullet", from);
      shot.addComponent(VelocityComponent, { x: dx * scale, y: dy * scale });
      shot.addComponent(BulletComponent, {
        owner: player,
        pierce: this.tally.shots++ % 2 === 0,
        maxHits: 3,
        knockback: 4 * this.#metre,
      });
    }
  }

  #onDeath(entity: Entity): void {
    if (entity === this.player) {
      return void (entity.getComponent(HealthComponent).currentHealth = 100);
    }
    const isBrute = entity.hasComponent(RigidbodyComponent);
    this.tally.kills++;
    this.#addGem(entity.getComponent(TransformComponent), isBrute ? 10 : 2);
    this.#addEnemy(isBrute ? "Brute" : "Zombie");
  }

  #anywhere(): Point2 {
    const coordinate = (): number => this.#random.range(2 - HALF, HALF - 2) * this.#metre;
    return { x: coordinate(), y: coordinate() };
  }

  #addAt(tag: string, { x, y }: Point2): Entity {
    return this.scene.createEntity(tag).addComponent(TransformComponent, { x, y }).entity;
  }

  #addWall(x: number, y: number, halfWidth: number, halfHeight: number): void {
    const metre = this.#metre, wall = this.#addAt("Wall", { x: x * metre, y: y * metre });
    wall.addComponent(RigidbodyComponent, { type: "static" });
    wall.addComponent(
      ColliderComponent,
      boxCollider(halfWidth * metre, halfHeight * metre, { categoryBits: WALL }),
    );
  }

  #addPlayer(): Entity {
    const player = this.scene.createEntity("Player");
    player.addComponent(RigidbodyComponent, { fixedRotation: true });
    player.addComponent(ColliderComponent, { categoryBits: PLAYER, density: 20 });
    player.addComponent(PlayerControllerComponent, { speed: 7 * this.#metre });
    player.addComponent(HealthComponent, { invulnerabilityDuration: 0.5 });
    player.addComponent(XPCollectorComponent, { magnetBonus: 2 * this.#metre });
    return player;
  }

  #addEnemy(tag: "Brute" | "Zombie"): void {
    const enemy = this.#addAt(tag, this.#anywhere());
    if (tag === "Brute") {
      enemy.addComponent(RigidbodyComponent, { fixedRotation: true });
      enemy.addComponent(ColliderComponent, { radius: 0.8 * this.#metre, categoryBits: ENEMY });
    } else {
      enemy.addComponent(CrowdAgentComponent, { categoryBits: ENEMY });
    }
    enemy.addComponent(AIComponent, { target: this.player });
    enemy.addComponent(HealthComponent, { maxHealth: tag === "Brute" ? 200 : 20 });
    enemy.addComponent(DamageComponent, { maskBits: PLAYER });
  }

  #addGem(place: Point2, xpValue: number): void {
    this.#addAt("Gem", place).addComponent(XPGemComponent, { xpValue });
  }
}
