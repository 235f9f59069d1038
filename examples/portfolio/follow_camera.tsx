import { useFrame, useThree } from "@react-three/fiber";
import type { CharacterController, CharacterInput } from "@sidle/physics/controller";
import type { PhysicsEngine } from "@sidle/physics/engine";
import { useEffect, useState } from "react";
import { MathUtils, Vector3 } from "three";
import type { Level } from "./level.ts";

interface Props {
  engine: PhysicsEngine;
  player: CharacterController;
  /** Its `yaw` is kept at the camera's, so that forward is away from the viewer. */
  input: CharacterInput;
  level: Level;
}

const head = new Vector3(), wanted = new Vector3();

/** Follows the player on an arm that walls shorten. Dragging turns it, and the wheel zooms. */
export function FollowCamera({ engine, player, input, level }: Props): null {
  const canvas = useThree((state) => state.gl.domElement);
  const [arm] = useState(() => ({
    orbit: level.view.clone(),
    length: level.view.radius,
    height: 0,
  }));

  useEffect(() => {
    const listening = new AbortController(), { signal } = listening, { orbit } = arm;
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons === 0) return;
      orbit.theta -= movementX * 0.006;
      orbit.phi = MathUtils.clamp(orbit.phi - movementY * 0.004, 0.2, 1.7);
    }, { signal });
    canvas.addEventListener("wheel", ({ deltaY }) => {
      orbit.radius = MathUtils.clamp(orbit.radius * Math.exp(deltaY * 0.001), 2, 30);
    }, { signal, passive: true });
    return () => listening.abort();
  }, [canvas, arm]);

  useFrame(({ camera }, delta) => {
    const { feet, isCrouching } = player.getState(), { orbit } = arm;
    const height = player.profile.character.height * (isCrouching ? 0.4 : 0.85);
    head.copy(feet).y += arm.height = MathUtils.damp(arm.height || height, height, 12, delta);
    wanted.setFromSpherical(orbit).add(head);
    const free = engine.getCameraPosition(head, wanted, { ignore: level.thin, out: wanted })
      .distanceTo(head);
    // It comes in at once, so that it is never inside a wall, and eases back out.
    arm.length = Math.min(free, MathUtils.damp(arm.length, free, 3, delta));
    camera.position.setFromSpherical(orbit).setLength(arm.length).add(head);
    // Looking a little above the head shows more of what lies ahead.
    camera.rotation.set(orbit.phi - Math.PI / 2 + 0.11, orbit.theta, 0, "YXZ");
    input.yaw = orbit.theta;
  });
  return null;
}
