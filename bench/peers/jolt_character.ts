import initJolt from "jolt-physics";
import type { Solid } from "../../tests/hitboxes/brute_force.ts";
import { FLOOR, FRAME, type Game, type Spawn, WALKER } from "../support/walkers.ts";

const Jolt = await initJolt();

const SCENERY = 0, CHARACTERS = 1;

/** Jolt's default rounding of boxes and cylinders, which speeds up its contact search. */
const CONVEX_RADIUS = 0.05;

function createWorld() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(SCENERY, CHARACTERS);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [SCENERY, CHARACTERS]) {
    trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  }
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    trees,
    2,
    pairs,
    2,
  );
  return new Jolt.JoltInterface(settings);
}

function shapeOf(solid: Solid) {
  if (solid.type === "circle") {
    return new Jolt.CylinderShape(solid.height / 2, solid.radius, CONVEX_RADIUS);
  }
  if (solid.type === "capsule") {
    return new Jolt.CapsuleShape(solid.height / 2 - solid.radius, solid.radius);
  }
  if (solid.type !== "box") throw new Error(`The Jolt peer has no ${solid.type}`);
  const [x, y, z] = solid.size.map((side) => side / 2);
  return new Jolt.BoxShape(new Jolt.Vec3(x, y, z), CONVEX_RADIUS);
}

function addBody(world: ReturnType<typeof createWorld>, solid: Solid, isMoving: boolean = false) {
  const body = new Jolt.BodyCreationSettings(
    shapeOf(solid),
    new Jolt.RVec3(solid.center.x, solid.center.y, solid.center.z),
    Jolt.Quat.prototype.sRotation(new Jolt.Vec3(0, 1, 0), solid.rotation),
    isMoving ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static,
    SCENERY,
  );
  return world.GetPhysicsSystem().GetBodyInterface()
    .CreateAndAddBody(body, Jolt.EActivation_DontActivate);
}

/** Characters among solids, on a floor box. */
export function joltSpawner(solids: Solid[]): Spawn {
  const world = createWorld();
  for (const solid of [FLOOR, ...solids]) addBody(world, solid);
  return spawnerIn(world, WALKER.radius);
}

/** The same with the first solid kinematic. It is only put in place: no physics step is paid for. */
export function joltGame([first, ...rest]: Solid[]): Game {
  const world = createWorld(), bodies = world.GetPhysicsSystem().GetBodyInterface();
  for (const solid of [FLOOR, ...rest]) addBody(world, solid);
  const id = addBody(world, first, true), position = new Jolt.RVec3(0, 0, 0);
  return {
    spawn: spawnerIn(world, WALKER.radius),
    move({ x, y, z }) {
      position.Set(x, y, z);
      bodies.SetPosition(id, position, Jolt.EActivation_DontActivate);
    },
  };
}

/** Jolt's memory is fixed, so only the latest of these worlds is kept. */
let meshWorld: ReturnType<typeof createWorld> | undefined;

/** Characters on a `MeshShape`, until the next call. `positions` has nine numbers for each triangle. */
export function joltMeshSpawner(positions: ArrayLike<number>, radius: number): Spawn {
  if (meshWorld) Jolt.destroy(meshWorld);
  const world = meshWorld = createWorld(), triangles = new Jolt.TriangleList();
  triangles.resize(positions.length / 9);
  for (let i = 0; i < positions.length; i += 3) {
    const corner = triangles.at(Math.floor(i / 9)).get_mV(i / 3 % 3);
    [corner.x, corner.y, corner.z] = [positions[i], positions[i + 1], positions[i + 2]];
  }
  const body = new Jolt.BodyCreationSettings(
    new Jolt.MeshShapeSettings(triangles).Create().Get(),
    new Jolt.RVec3(0, 0, 0),
    Jolt.Quat.prototype.sIdentity(),
    Jolt.EMotionType_Static,
    SCENERY,
  );
  world.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  return spawnerIn(world, radius);
}

/** Capsules moved by Jolt's CharacterVirtual, with steps and snapping as in Sidle. */
function spawnerIn(world: ReturnType<typeof createWorld>, radius: number): Spawn {
  const { height, speed, gravity, stepHeight } = WALKER;
  const system = world.GetPhysicsSystem(), up = new Jolt.Vec3(0, 1, 0);
  system.OptimizeBroadPhase();

  const build = new Jolt.CharacterVirtualSettings();
  build.mShape = new Jolt.CapsuleShape(height / 2 - radius, radius);
  build.mShapeOffset = new Jolt.Vec3(0, height / 2, 0);
  build.mSupportingVolume = new Jolt.Plane(up, -radius);
  build.mMaxSlopeAngle = Math.PI / 4;
  const stairs = new Jolt.ExtendedUpdateSettings();
  stairs.mWalkStairsStepUp = new Jolt.Vec3(0, stepHeight, 0);
  stairs.mStickToFloorStepDown = new Jolt.Vec3(0, -stepHeight, 0);

  const trees = new Jolt.DefaultBroadPhaseLayerFilter(
    world.GetObjectVsBroadPhaseLayerFilter(),
    CHARACTERS,
  );
  const layers = new Jolt.DefaultObjectLayerFilter(world.GetObjectLayerPairFilter(), CHARACTERS);
  const bodies = new Jolt.BodyFilter(),
    shapes = new Jolt.ShapeFilter(),
    memory = world.GetTempAllocator();
  const pull = new Jolt.Vec3(0, gravity, 0), velocity = new Jolt.Vec3();

  return (start) => {
    const feet = { ...start }, position = new Jolt.RVec3(start.x, start.y, start.z);
    const character = new Jolt.CharacterVirtual(
      build,
      position,
      Jolt.Quat.prototype.sIdentity(),
      system,
    );
    let fall = 0;
    return {
      feet,
      step({ x, z }) {
        fall += gravity * FRAME;
        velocity.Set(x * speed, fall, z * speed);
        character.SetLinearVelocity(velocity);
        character.ExtendedUpdate(FRAME, pull, stairs, trees, layers, bodies, shapes, memory);
        const now = character.GetPosition();
        feet.x = now.GetX();
        feet.y = now.GetY();
        feet.z = now.GetZ();
        if (character.IsSupported()) fall = 0;
      },
    };
  };
}
