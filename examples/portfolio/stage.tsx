import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import { type DirectionalLight, type Mesh, Vector3 } from "three";
import { COLORS, tiles } from "./art.ts";

/** The name of the drawn floor, which takes clicks but is no obstacle. */
export const GROUND = "endless ground";

/** Side of the drawn floor, in metres. It and the sun's shadows move with the camera, in strides. */
const FLOOR = 800, STRIDE = 4;
const PAVING = tiles(COLORS.ground, "#294452", FLOOR / 2, FLOOR / 2);
const SUN = new Vector3(-9, 18, 13).multiplyScalar(2);
const DECOR = { collider: "none" };

const ahead = new Vector3();

/** The light, and a plane at `groundY`: the endless floor, or the gallery's sea. */
export function Stage({ groundY, brightness }: { groundY: number; brightness: number }): ReactNode {
  const sun = useRef<DirectionalLight>(null!), floor = useRef<Mesh>(null!);
  useFrame(({ camera }) => {
    camera.getWorldDirection(ahead).multiplyScalar(14).add(camera.position);
    ahead.divideScalar(STRIDE).round().multiplyScalar(STRIDE);
    sun.current.position.addVectors(ahead, SUN);
    sun.current.target.position.copy(ahead);
    sun.current.target.updateMatrixWorld();
    floor.current.position.copy(ahead).setY(groundY - 0.05);
  });
  return (
    <>
      <hemisphereLight args={["#e9efff", "#ffd7b5", 2 * brightness]} />
      <directionalLight
        ref={sun}
        color="#ffe9c9"
        intensity={1.7 * brightness}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.05}
        shadow-radius={2}
      >
        <orthographicCamera attach="shadow-camera" args={[-26, 26, 26, -26, 1, 100]} />
      </directionalLight>
      <mesh ref={floor} name={GROUND} rotation-x={-Math.PI / 2} userData={DECOR} receiveShadow>
        <planeGeometry args={[FLOOR, FLOOR, 16, 16]} />
        <meshLambertMaterial map={PAVING} />
      </mesh>
    </>
  );
}
