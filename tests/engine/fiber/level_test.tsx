import { act, Box, failureOf, Floor, mount } from "./support.tsx";
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { Canvas } from "@react-three/fiber";
// @ts-types="@types/react"
import { createRef, type ReactNode, Suspense, use } from "react";
// @ts-types="@types/react-dom/server"
import { renderToString } from "react-dom/server";
// @ts-types="@types/three"
import { BoxGeometry, InstancedMesh, Matrix4, Mesh } from "three";
import type { CharacterController, Trip } from "../../../controller/mod.ts";
import { Character, Collider, FollowCamera, Level, Physics } from "../../../engine/fiber/mod.ts";
import { importScene, loadLevel, PhysicsEngine, saveLevel } from "../../../engine/mod.ts";

const namesIn = (engine: PhysicsEngine) =>
  engine.getObstacles().map(({ id, group = id }) => group).sort();

Deno.test("a level's meshes are in the engine once, and leave with it", async () => {
  const engine = new PhysicsEngine(), imports: number[] = [];
  const scene = (hasWall: boolean) => (
    <Physics engine={engine}>
      <Level onImport={({ obstacles }) => imports.push(obstacles.length)}>
        <Floor />
        {hasWall && <Box name="wall" size={[4, 2, 1]} position={[0, 1, -3]} />}
        <Collider id="crate">
          <Box size={[1, 1, 1]} position={[5, 0.5, 5]} />
        </Collider>
        <Character>
          <Box name="model" size={[1, 1, 1]} />
        </Character>
      </Level>
    </Physics>
  );
  await using root = await mount(scene(true));
  assertEquals([namesIn(engine), engine.getCharacters().length], [["crate", "floor", "wall"], 1]);
  imports.length = 0;
  await root.render(scene(true));
  await root.render(scene(false));
  assertEquals([namesIn(engine), imports], [["crate", "floor"], [1]]);
  await root.render(null);
  assertEquals([namesIn(engine), engine.getCharacters()], [[], []]);
});

Deno.test("a character waits for a level that loads late, wherever the boundary is", async () => {
  for (const isInside of [true, false]) {
    const loading = Promise.withResolvers<number>(), player = createRef<CharacterController>();
    const Late = (): ReactNode => <Floor y={use(loading.promise)} />;
    await using root = await mount(
      <Physics>
        <Character ref={player} />
        {isInside
          ? (
            <Level>
              <Suspense>
                <Late />
              </Suspense>
            </Level>
          )
          : (
            <Suspense>
              <Level>
                <Late />
              </Level>
            </Suspense>
          )}
      </Physics>,
    );
    await root.frames(30);
    assertEquals(player.current!.getState().velocity.y, 0);
    await act(() => loading.resolve(3));
    await root.frames(10);
    const { feet, isGrounded } = player.current!.getState();
    assertAlmostEquals(feet.y, 3, 0.01);
    assert(isGrounded);
  }
});

Deno.test("a trip that a character gets while it waits for its level sets off from its start", async () => {
  const engine = new PhysicsEngine({ groundY: null, planningBudget: 600 });
  const scene = (floor?: ReactNode) => (
    <Physics engine={engine}>
      <Level>{floor}</Level>
      <Character player={false} />
    </Physics>
  );
  await using root = await mount(scene());
  const trip = engine.moveTo({ x: 1, y: 3, z: 1 });
  await root.render(scene(<Floor y={3} />));
  await root.frames(150);
  assertEquals(trip.status, "arrived");
});

Deno.test("characters hold still while a Suspense hides their level", async () => {
  const loading = Promise.withResolvers<null>(), player = createRef<CharacterController>();
  const Late = (): ReactNode => use(loading.promise);
  const scene = (more?: ReactNode) => (
    <Physics>
      <Suspense>
        <Level>
          <Floor />
          {more}
        </Level>
      </Suspense>
      <Character ref={player} input={{ right: true }} />
    </Physics>
  );
  await using root = await mount(scene());
  const { feet } = player.current!.getState();
  await root.render(scene(<Late />));
  await root.frames(30);
  assertEquals(feet.toArray(), [0, 0, 0]);
  await act(() => loading.resolve(null));
  await root.frames(30);
  assertEquals([feet.x > 0.5, feet.y], [true, 0]);
});

Deno.test("a character begins on a collider, until a level brings a start", async () => {
  const player = createRef<CharacterController>();
  const scene = (level?: ReactNode) => (
    <Physics>
      <Collider type="static">
        <Floor />
      </Collider>
      {level}
      <Character ref={player} />
    </Physics>
  );
  await using root = await mount(scene());
  const state = player.current!.getState();
  await root.frames(2);
  assert(state.isGrounded);
  await root.render(scene(
    <Level>
      <group name="start" position={[4, 0, 5]} />
    </Level>,
  ));
  await root.frames(2);
  assertEquals(state.feet.toArray(), [4, 0, 5]);
});

Deno.test("a character begins on a floor of instances that is away from the origin", async () => {
  const tiles = new InstancedMesh(new BoxGeometry(4, 1, 4), undefined, 2);
  for (const i of [0, 1]) tiles.setMatrixAt(i, new Matrix4().setPosition(30 + 4 * i, 1.5, 0));
  const player = createRef<CharacterController>();
  await using root = await mount(
    <Physics>
      <Level>
        <primitive object={tiles} />
      </Level>
      <Character ref={player} />
    </Physics>,
  );
  await root.frames(5);
  const { feet, isGrounded } = player.current!.getState();
  assertEquals([feet.y, isGrounded], [2, true]);
});

Deno.test("a level that is baked into the engine takes clicks without an import", async () => {
  const floor = new Mesh(new BoxGeometry(20, 1, 20)).translateY(-0.5), trips: Trip[] = [];
  floor.name = "floor";
  const baker = new PhysicsEngine({ groundY: null });
  baker.addObstacle(importScene(floor, { groundY: null }).obstacles[0]);
  await using root = await mount(
    <Physics engine={loadLevel(saveLevel(baker))}>
      <Level filter={() => false} onTrip={(trip) => trips.push(trip)}>
        <primitive object={floor} />
      </Level>
      <Character />
    </Physics>,
  );
  await root.click("floor", [1, 0, 1]);
  await root.frames(90);
  assertEquals(trips.map(({ status }) => status), ["arrived"]);
});

Deno.test("a level is prepared with a progress that rises to 1", async () => {
  const fractions: number[] = [], done = Promise.withResolvers<void>();
  const onProgress = (fraction: number) => {
    fractions.push(fraction);
    if (fraction === 1) done.resolve();
  };
  await using _ = await mount(
    <Physics>
      <Level onProgress={onProgress}>
        <Floor />
        <mesh>
          <sphereGeometry args={[2]} />
        </mesh>
      </Level>
    </Physics>,
  );
  await done.promise;
  const last = fractions.slice(fractions.lastIndexOf(0));
  assertEquals([last[0], last], [0, last.toSorted((a, b) => a - b)]);
});

Deno.test("a click sends the player round a wall, off a stage and to an exhibit; a drag does not", async () => {
  const player = createRef<CharacterController>(), trips: Trip[] = [];
  await using root = await mount(
    <Physics>
      <Level onTrip={(trip) => trips.push(trip)}>
        <Floor />
        <Box size={[2, 1, 2]} position={[0, 0.5, 0]} />
        <Box size={[3, 3, 0.2]} position={[0, 1.5, -3]} />
        <Box
          name="bust"
          size={[1, 2, 1]}
          position={[4, 1, -5]}
          userData={{ interactionDistance: 1 }}
        />
        <group visible={false}>
          <Box name="ghost" size={[1, 1, 1]} position={[8, 0.5, 8]} />
        </group>
      </Level>
      <Character player={false} position={[-5, 0, 5]} />
      <Character ref={player} position={[0, 1, 0]} />
    </Physics>,
  );
  await root.click("floor", [0, 0, -5], { delta: 20 });
  await root.click("ghost", [8, 1, 8]);
  assertEquals(trips, []);

  await root.click("floor", [0, 0, -5], { shiftKey: true });
  await root.frames(200);
  const { feet } = player.current!.getState();
  assertEquals(trips[0].status, "arrived");
  assert(feet.distanceTo({ x: 0, y: 0, z: -5 }) < 0.05, `${feet.toArray()}`);

  await root.click("bust", [3.5, 1.8, -5]);
  await root.frames(150);
  assertEquals([trips[1].goal, trips[1].status], ["bust", "arrived"]);
});

Deno.test("on a server the components render nothing, in a canvas or not", () => {
  const scene = (
    <Physics>
      <Level>
        <Floor />
      </Level>
      <Character />
      <FollowCamera />
    </Physics>
  );
  assertStringIncludes(renderToString(<Canvas>{scene}</Canvas>), "<canvas");
  assertEquals(renderToString(scene), "");
});

Deno.test("mistakes are refused with their cause", async () => {
  const inWorld = (children: ReactNode) => <Physics>{children}</Physics>;
  const twice = (prefix?: string) =>
    inWorld(
      <>
        <Level>
          <Floor />
        </Level>
        <Level prefix={prefix}>
          <Floor />
        </Level>
      </>,
    );
  const cases: [ReactNode, string][] = [
    [<Level key={0} />, "Cannot render <Level>: it must be inside <Physics>"],
    [<Physics key={1} {...{ gravity: 1 } as object} />, 'has no field "gravity"'],
    [<Physics key={2} engine={new PhysicsEngine()} groundY={1} />, "with an engine, give groundY"],
    [twice(), "already; give the level a prefix"],
    [inWorld(<Level walkOnClick={{ jumps: true } as object} />), 'has no field "jumps"'],
    [inWorld(<Character position={[0, NaN, 0]} />), "position[1] must be a finite number"],
    [inWorld(<Collider onEnter={() => {}} />), 'need type="trigger"'],
    [inWorld(<FollowCamera distance={-1} />), "distance must be positive"],
  ];
  for (const [scene, message] of cases) assertStringIncludes(`${await failureOf(scene)}`, message);
  assertEquals(await failureOf(twice("upper/")), undefined);
});
