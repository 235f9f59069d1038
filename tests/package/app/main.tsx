// A user's Vite app: the first example of the 3D guide, with a readout for the test.

import { Canvas, useLoader } from "@react-three/fiber";
import {
  Character,
  FollowCamera,
  Level,
  Physics,
  useAfterPhysics,
  useCharacter,
} from "@sidle/physics/fiber";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

function Readout(): null {
  const { feet } = useCharacter().getState();
  useAfterPhysics(() => document.title = JSON.stringify({ ...feet }));
  return null;
}

function World() {
  const [level, robot] = useLoader(GLTFLoader, ["level.glb", "robot.glb"]);
  return (
    <Physics>
      <ambientLight intensity={2} />
      <Level>
        <primitive object={level.scene} />
      </Level>
      <Character>
        <primitive object={robot.scene} />
        <Readout />
      </Character>
      <FollowCamera />
    </Physics>
  );
}

// @ts-expect-error There is no such view. If the props were `any`, this would not compile.
export const misuse = <FollowCamera person="second" />;

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <Canvas dpr={0.25}>
      <World />
    </Canvas>
  </StrictMode>,
);
