import type { ReactNode } from "react";
import { COLORS, tiles } from "./art.ts";

const PAVING = tiles(COLORS.ground, "#294452", 200, 200);

/** The sky, the light and the endless floor. */
export function Stage({ groundY }: { groundY: number }): ReactNode {
  return (
    <>
      <hemisphereLight args={["#e9efff", "#ffd7b5", 2]} />
      <directionalLight
        position={[-9, 18, 13]}
        color="#ffe9c9"
        intensity={1.7}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.04}
        shadow-radius={2}
      >
        <orthographicCamera attach="shadow-camera" args={[-22, 22, 18, -18, 1, 55]} />
      </directionalLight>
      <mesh position-y={groundY - 0.05} rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[400, 400, 16, 16]} />
        <meshLambertMaterial map={PAVING} />
      </mesh>
    </>
  );
}
