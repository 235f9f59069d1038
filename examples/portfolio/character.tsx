import { useFrame } from "@react-three/fiber";
import type { CharacterController, CharacterInput } from "@sidle/physics/controller";
import { type ReactNode, useRef } from "react";
import type { Group } from "three";

interface Props {
  controller: CharacterController;
  /** Without it the character goes only where it is sent. */
  input?: CharacterInput;
  /** Its model, with the soles at y = 0, facing +z. */
  children: ReactNode;
}

/** Updates a controller each frame, after the obstacles (−2) and before the camera (0). */
export function Character({ controller, input = {}, children }: Props): ReactNode {
  const group = useRef<Group>(null!);
  useFrame((_, delta) => {
    controller.update(input, delta);
    const { feet, rotation } = controller.getState();
    group.current.position.copy(feet);
    group.current.rotation.y = rotation;
  }, -1);
  return <group ref={group}>{children}</group>;
}
