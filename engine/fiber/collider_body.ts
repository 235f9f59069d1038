import { Matrix4, type Mesh, type Object3D, Vector3 } from "../../core/three.ts";
import { wrapAngle } from "../../core/math.ts";
import type { Obstacle } from "../../grid/types.ts";
import { BoxHitbox } from "../../hitboxes/box.ts";
import { importScene } from "../import/mod.ts";
import { pointOf } from "../react/collision_zone.ts";
import { ObstacleList } from "../react/obstacle_list.ts";
import { type Triple, yawOf } from "./fiber.ts";
import { belongsTo } from "./meshes.ts";
import type { Stage } from "./stage.ts";

/** The props that decide the shape of a collider. */
interface Build {
  id: string;
  type: Obstacle["type"];
  size: Triple | undefined;
  isPushed: boolean;
}

const ACTION = "render <Collider>";
const TELEPORT = { teleport: true };

/** The hitbox of a box that is given in the space of `group`. */
function boxIn(group: Object3D, center: Vector3, size: Vector3): BoxHitbox {
  const { x, y, z } = size.multiply(group.getWorldScale(new Vector3()));
  return new BoxHitbox({
    center: group.localToWorld(center),
    size: [Math.abs(x), Math.abs(y), Math.abs(z)],
    rotation: yawOf(group.matrixWorld),
  });
}

/** The box round the vertices of the meshes of `group`, turned as it is. */
function boxRound(group: Object3D): BoxHitbox[] {
  const min = new Vector3().setScalar(Infinity), max = min.clone().negate(), at = new Vector3();
  const toGroup = group.matrixWorld.clone().invert(), matrix = new Matrix4();
  group.traverse((object) => {
    const { isMesh, geometry } = object as Mesh;
    if (!isMesh || object.userData.collider === "none" || !belongsTo(group, object)) return;
    matrix.multiplyMatrices(toGroup, object.matrixWorld);
    const { position } = geometry.attributes;
    for (let i = 0; i < (position?.count ?? 0); i++) {
      at.fromBufferAttribute(position, i).applyMatrix4(matrix);
      min.min(at);
      max.max(at);
    }
  });
  if (min.x > max.x) return [];
  return [boxIn(group, at.addVectors(min, max).divideScalar(2), max.sub(min))];
}

/** The obstacles of a collider as it stands now. Several become a group. */
function obstaclesOf(group: Object3D, { id, type, size, isPushed }: Build): Obstacle[] {
  group.updateWorldMatrix(true, true);
  if (size) {
    const sides = new Vector3().copy(pointOf(ACTION, "size", size));
    return [{ id, type, hitbox: boxIn(group, new Vector3(), sides) }];
  }
  if (isPushed) return boxRound(group).map((hitbox) => ({ id, type, hitbox }));

  // A trigger needs an inside, which the import gives it and a mesh has not.
  group.userData = type === "trigger" ? { collider: "trigger" } : {};
  const { obstacles } = importScene(group, {
    groundY: null,
    filter: (mesh) => belongsTo(group, mesh),
  });
  return obstacles.map((obstacle, i) => ({
    ...obstacle,
    id: obstacles.length > 1 ? `${id}/${i}` : id,
    group: obstacles.length > 1 ? id : undefined,
    type: obstacle.type === "trigger" ? "trigger" : type,
  }));
}

/** Keeps the obstacles of a `<Collider>` and its group in one place. */
export class ColliderBody {
  readonly #stage: Stage;
  readonly #group: Object3D;
  readonly #list: ObstacleList;
  /** As they stood when they were made. */
  readonly #obstacles: Obstacle[];
  /** Undoes the group's transform of that moment. */
  readonly #unplace: Matrix4;
  /** The group's transform when it was last followed, and the move from the first to that. */
  readonly #followed: Matrix4;
  readonly #move = new Matrix4();
  readonly #point = new Vector3();
  readonly #shift = new Vector3();
  #turn = 0;
  #isNew = true;

  constructor(stage: Stage, group: Object3D, build: Build) {
    this.#stage = stage;
    this.#group = group;
    this.#list = new ObstacleList(stage.engine);
    this.#obstacles = obstaclesOf(group, build);
    stage.checkNamesAreFree(ACTION, this.#obstacles, "give the collider another id");
    this.#followed = group.matrixWorld.clone();
    this.#unplace = group.matrixWorld.clone().invert();
  }

  /** Puts the obstacles in the engine with these fields, or changes those that differ. */
  setFields(fields: Partial<Obstacle>): void {
    this.#list.set(this.#obstacles.map((obstacle) => ({ ...obstacle, ...fields })));
  }

  remove(): void {
    this.#list.set([]);
  }

  /** Moves the obstacles to the group. The first frame only places them, and so shoves nobody. */
  followGroup(): void {
    const group = this.#group, { engine } = this.#stage;
    const options = this.#isNew ? TELEPORT : undefined;
    this.#isNew = false;
    group.updateWorldMatrix(true, false);
    if (group.matrixWorld.equals(this.#followed)) return;
    this.#move.multiplyMatrices(this.#followed.copy(group.matrixWorld), this.#unplace);
    this.#turn += wrapAngle(yawOf(this.#move) - this.#turn);
    for (const { id, hitbox } of this.#obstacles) {
      if (!engine.grid.getObstacle(id)) continue;
      const center = this.#point.copy(hitbox.center).applyMatrix4(this.#move);
      engine.moveObstacle(id, center, hitbox.rotation + this.#turn, options);
    }
  }

  /** Moves the group to where characters have pushed its one obstacle. */
  followObstacle(): void {
    const group = this.#group, [made] = this.#obstacles;
    const now = made && this.#stage.engine.grid.getObstacle(made.id)?.hitbox.center;
    if (!now) return;
    const expected = this.#point.copy(made.hitbox.center).applyMatrix4(this.#move);
    if (this.#shift.subVectors(now, expected).lengthSq() < 1e-12) return;
    group.parent!.worldToLocal(group.getWorldPosition(this.#point).add(this.#shift));
    group.position.copy(this.#point);
    group.updateWorldMatrix(false, false);
    this.#move.multiplyMatrices(this.#followed.copy(group.matrixWorld), this.#unplace);
  }
}
