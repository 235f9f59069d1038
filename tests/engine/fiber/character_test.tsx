import { Box, Floor, mount } from "./support.tsx";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
// @ts-types="@types/react"
import { createRef, Profiler, type ReactNode } from "react";
import type { CharacterController, CharacterInput } from "../../../controller/mod.ts";
import {
  Character,
  type CharacterProps,
  FollowCamera,
  type FollowCameraProps,
  Level,
  Physics,
  useAfterPhysics,
  useAnimationState,
} from "../../../engine/fiber/mod.ts";
import { key, plugIn, tap } from "../../input/support.ts";

async function mountPlayer(
  props: CharacterProps,
  camera: FollowCameraProps = {},
  more?: ReactNode,
) {
  const player = createRef<CharacterController>();
  const scene = (props: CharacterProps, paused?: boolean) => (
    <Physics killY={-3} paused={paused}>
      <FollowCamera {...camera} />
      <group position={[3, 1, 0]} rotation-y={1}>
        <Character ref={player} {...props}>
          <group name="model" />
          {props.children}
        </Character>
      </group>
      <Level prepare={false}>
        <Floor />
        {more}
      </Level>
    </Physics>
  );
  const root = await mount(scene(props));
  return { ...root, scene, player: player.current!, state: player.current!.getState() };
}

Deno.test("keys walk it away from the camera, it is drawn at its feet, and nothing renders", async () => {
  let commits = 0;
  const player = createRef<CharacterController>();
  await using root = await mount(
    <Profiler id="all" onRender={() => commits++}>
      <Physics>
        <Level>
          <Floor />
        </Level>
        <group position={[3, 1, 0]} rotation-y={1}>
          <Character ref={player} position={[0, 0, 0]}>
            <group name="model" />
          </Character>
        </group>
        <FollowCamera yaw={Math.PI / 2} />
      </Physics>
    </Profiler>,
  );
  await root.frames(1);
  assert(commits > 0);
  commits = 0;
  const { feet } = player.current!.getState();
  key("KeyW", true);
  await root.frames(60, () => assert(root.placeOf("model").distanceTo(feet) < 1e-9));
  key("KeyW", false);
  assert(feet.x < -1.3 && Math.abs(feet.z) < 1e-6, `${feet.toArray()}`);
  assertAlmostEquals(root.find("model").getWorldDirection(feet.clone()).x, -1, 1e-6);
  assertEquals(commits, 0);
});

Deno.test("it reports each state for animation once", async () => {
  const input: CharacterInput = {}, reported: string[] = [], rendered = new Set<string>();
  const Model = (): null => (rendered.add(useAnimationState()), null);
  const ladder = { collider: "trigger", climbable: true };
  await using root = await mountPlayer(
    {
      input,
      position: [0, 0, 2],
      onAnimation: (state) => reported.push(state),
      children: <Model />,
    },
    {},
    <>
      <Box size={[4, 6, 1]} position={[0, 3, -3.5]} />
      <Box size={[1, 6, 0.2]} position={[0, 3, -2.9]} userData={ladder} />
    </>,
  );
  for (const [held, frames] of [[{ jump: true }, 1], [{}, 40], [{ forward: true }, 30]] as const) {
    Object.assign(input, { jump: false }, held);
    await root.frames(frames);
  }
  input.sprint = true;
  await root.frames(90);
  assertEquals(reported, ["jump", "fall", "idle", "walk", "run", "climb"]);
  assertEquals(rendered, new Set(reported));
});

Deno.test("it begins at a level's start, at the origin, on the main floor, or beside a prop", async () => {
  const startIn = async (level: ReactNode, groundY: number | null = null) => {
    await using root = await mount(
      <Physics groundY={groundY}>
        <Character>
          <group name="model" />
        </Character>
        <Level prepare={false}>{level}</Level>
      </Physics>,
    );
    await root.frames(5);
    return root.placeOf("model").multiplyScalar(100).round().divideScalar(100).addScalar(0);
  };
  const marked = await startIn(
    <>
      <Floor />
      <group name="start" position={[4, 0, -2]} />
    </>,
  );
  assertEquals([marked.toArray(), (await startIn(<Floor />)).toArray()], [[4, 0, -2], [0, 0, 0]]);

  // A hall far from the origin, with a table in its middle and a roof that is wider than its floor.
  const { x, y, z } = await startIn(
    <group position={[500, -20, 0]}>
      <Floor />
      <Box size={[2, 1, 2]} position={[0, 0.5, 0]} />
      <Box size={[24, 0.2, 24]} position={[0, 4, 0]} />
    </group>,
  );
  assert(y === -20 && Math.hypot(x - 500, z) < 5, `${[x, y, z]}`);
  const beside = await startIn(<Box size={[1, 0.5, 1]} position={[0, 0.25, 0]} />, 0);
  assertEquals(beside.toArray(), [0, 0, 1.7]);
});

Deno.test("a fall puts it back each time, unless onFall is given", async () => {
  await using root = await mountPlayer({ position: [1, 0, 1] });
  const fall = async () => {
    root.player.setPosition({ x: 30, y: 0, z: 0 });
    await root.frames(45);
    return root.state.feet.distanceTo({ x: 1, y: 0, z: 1 }) < 0.01;
  };
  assertEquals([await fall(), await fall()], [true, true]);
  let falls = 0;
  await root.render(root.scene({ position: [1, 0, 1], onFall: () => falls++ }));
  assertEquals([await fall(), falls], [false, 1]);
});

Deno.test("a fall leads straight to the level's start, and a teleport after it holds", async () => {
  await using root = await mountPlayer({}, {}, <group name="start" position={[2, 0, 2]} />);
  const { player, state } = root;
  await root.frames(2);
  player.setPosition({ x: 30, y: 0, z: 0 });
  for (let i = 0; i < 45 && state.feet.x === 30; i++) await root.frames(1);
  assertEquals([state.feet.x, state.feet.z], [2, 2]);
  player.setPosition({ x: -1, y: 0.5, z: 0 });
  await root.frames(2);
  assertEquals([state.feet.x, state.feet.z], [-1, 0]);
});

Deno.test("only a new position moves it, and a pause holds it", async () => {
  const input = { right: true };
  await using root = await mountPlayer({ input, position: [0, 0, 0] });
  await root.frames(30);
  const { x } = root.state.feet;
  await root.render(root.scene({ input, position: [0, 0, 0], profile: "heavy" }, true));
  await root.frames(5);
  assertEquals([x > 0.5, root.state.feet.x, root.player.profile.character.radius], [true, x, 0.6]);
  await root.render(root.scene({ position: [-5, 0, 0] }));
  await root.frames(1);
  assertAlmostEquals(root.placeOf("model").x, -5, 1e-6);
});

Deno.test("buttons of your own are reported, and other characters hear no keys", async () => {
  const pressed: string[] = [], controls = { buttons: { use: { keys: ["KeyE"] } } };
  await using root = await mountPlayer({ controls, onPress: (name) => pressed.push(name) });
  tap("KeyE");
  tap("Space");
  await root.frames(40);
  await root.render(root.scene({ player: false }));
  tap("Space");
  await root.frames(3);
  assertEquals([pressed, root.state.isGrounded], [["use"], true]);
});

Deno.test("the camera keeps its distance on the frame of a move, and comes in for a wall", async () => {
  const seen: number[] = [];
  const After = (): null => (useAfterPhysics(() => void seen.push(root.camera.position.x)), null);
  await using root = await mountPlayer(
    { input: { right: true }, position: [0, 0, 0], children: <After /> },
    { distance: 4, pitch: 0 },
    <Box size={[8, 4, 0.2]} position={[6, 2, 2.1]} />,
  );
  const { position } = root.camera, { feet } = root.state;
  await root.frames(40, () => {
    assert(position.distanceTo({ x: feet.x, y: 1.62, z: 4 }) < 0.01, `${position.toArray()}`);
    assertEquals(seen.at(-1), position.x);
  });
  await root.frames(60);
  assertAlmostEquals(position.z, 1.8, 0.01);
});

Deno.test("in first person the camera is at the eyes, hides the model and turns by a stick", async () => {
  using pad = plugIn();
  await using root = await mountPlayer({ position: [2, 0, 2] }, { person: "first" });
  pad.axes[2] = 1;
  await root.frames(20);
  assert(root.camera.position.distanceTo({ x: 2, y: 1.62, z: 2 }) < 0.01);
  assert(root.camera.getWorldDirection(root.camera.position.clone()).x > 0.7);
  assertEquals(root.find("model").parent!.visible, false);
});

Deno.test("a new facing turns it where it stands", async () => {
  await using root = await mountPlayer({});
  root.player.setPosition({ x: 6, y: 0.3, z: 6 });
  await root.render(root.scene({ facing: 1 }));
  await root.frames(2);
  assertEquals([root.state.feet.x, root.state.rotation], [6, 1]);
});
