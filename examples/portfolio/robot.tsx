import { useFrame } from "@react-three/fiber";
import type { CharacterController } from "@sidle/physics/controller";
import { type ReactNode, useRef } from "react";
import { type Group, MathUtils } from "three";
import { COLORS } from "./art.ts";

/** The model is drawn for a cylinder of this size, and stretched to its controller's. */
const RADIUS = 0.5, HEIGHT = 1.8;
const SIDES = [-1, 1];

/** A character's model, which takes its stride, lean and crouch from the controller's state. */
export function Robot(
  { controller, color }: { controller: CharacterController; color: string },
): ReactNode {
  const body = useRef<Group>(null!), limbs = useRef<Group>(null!), stride = useRef(0);
  useFrame((_, delta) => {
    const { velocity, isGrounded, isCrouching } = controller.getState();
    const { radius, height } = controller.profile.character, { scale, rotation } = body.current;
    const speed = Math.hypot(velocity.x, velocity.z), effort = Math.min(1, speed / 4);
    stride.current += Math.min(speed * 4, 18) * delta;
    const swing = isGrounded ? Math.sin(stride.current) * effort : 0.8;
    limbs.current.children.forEach((limb, i) => limb.rotation.x = i % 3 === 0 ? swing : -swing);
    rotation.x = MathUtils.damp(rotation.x, 0.14 * effort, 10, delta);
    scale.x = scale.z = radius / RADIUS;
    scale.y = MathUtils.damp(scale.y, (isCrouching ? 0.5 : 1) * height / HEIGHT, 20, delta);
  });

  const paint = <meshStandardMaterial color={color} roughness={0.5} />;
  const dark = <meshStandardMaterial color={COLORS.ink} roughness={0.3} />;
  return (
    <group ref={body}>
      <mesh position-y={0.82} castShadow>
        <capsuleGeometry args={[0.33, 0.24, 6, 20]} />
        {paint}
      </mesh>
      <mesh position={[0, 0.9, -0.33]} castShadow>
        <boxGeometry args={[0.4, 0.42, 0.2]} />
        <meshStandardMaterial color={COLORS.chalk} />
      </mesh>
      <mesh position-y={1.48} scale={[1.15, 1, 1]} castShadow>
        <sphereGeometry args={[0.31, 20, 14]} />
        <meshStandardMaterial color={COLORS.chalk} roughness={0.4} />
      </mesh>
      <mesh position={[0, 1.49, 0.13]} scale={[1.3, 0.75, 1]}>
        <sphereGeometry args={[0.22, 16, 12]} />
        {dark}
      </mesh>
      {SIDES.map((side) => (
        <mesh key={side} position={[0.1 * side, 1.51, 0.325]}>
          <sphereGeometry args={[0.04, 8, 6]} />
          <meshBasicMaterial color={COLORS.glow} />
        </mesh>
      ))}
      <group ref={limbs}>
        {[[0.15, 0.52], [0.41, 1.1]].flatMap(([x, y]) =>
          SIDES.map((side) => (
            <group key={x * side} position={[x * side, y, 0]}>
              <mesh position-y={-0.26} castShadow>
                <capsuleGeometry args={[0.09, 0.34, 4, 10]} />
                {dark}
              </mesh>
            </group>
          ))
        )}
      </group>
    </group>
  );
}
