import { useFrame } from "@react-three/fiber";
import type { Trip } from "@sidle/physics/controller";
import type { PhysicsEngine } from "@sidle/physics/engine";
import { useCharacterController } from "@sidle/physics/react";
import { type ReactNode, useRef } from "react";
import { COLORS } from "./art.ts";
import { Character } from "./character.tsx";
import { Robot } from "./robot.tsx";

const TOUR = ["Ripples", "Quilt", "knot", "Patchwork", "Dusk"];
/** Seconds spent at each exhibit. */
const PAUSE = 3;

/** Another visitor, who goes from one exhibit to the next and steers round the player. */
export function Wanderer({ engine }: { engine: PhysicsEngine }): ReactNode {
  const controller = useCharacterController(engine, {
    start: [-4, 0.4, -2],
    profile: { character: { radius: 0.4, height: 1.5 }, movement: { walkSpeed: 2 } },
  });
  const tour = useRef({ stop: 0, wait: 0, trip: null as Trip | null }).current;
  useFrame((_, delta) => {
    if (tour.trip?.status === "walking" || (tour.wait -= delta) > 0) return;
    tour.trip = engine.moveTo(TOUR[tour.stop++ % TOUR.length], { controller });
    tour.wait = PAUSE;
  });
  return (
    <Character controller={controller}>
      <Robot controller={controller} color={COLORS.blue} />
    </Character>
  );
}
