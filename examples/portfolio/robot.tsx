import { useFrame } from "@react-three/fiber";
import { type AnimationState, useAnimationState, useCharacter } from "@sidle/physics/fiber";
import { type ReactNode, useRef } from "react";
import { type Group, MathUtils } from "three";
import { COLORS } from "./art.ts";

/** The model is drawn for a cylinder of this size, and stretched to its controller's. */
const RADIUS = 0.5, HEIGHT = 1.8;
const SIDES = [-1, 1];

/** In radians: how far the limbs swing, the arms are raised and the body leans. */
const POSES: Record<AnimationState, { swing: number; arms: number; lean: number }> = {
  idle: { swing: 0, arms: 0, lean: 0 },
  walk: { swing: 0.7, arms: 0, lean: 0.06 },
  run: { swing: 1.2, arms: 0.3, lean: 0.2 },
  jump: { swing: 0.3, arms: 2.4, lean: 0 },
  fall: { swing: 0.4, arms: 1.5, lean: 0.1 },
  climb: { swing: 0.5, arms: 2.3, lean: 0 },
};

/** A character's model. It takes its pose from the animation state, and its stride from the speed. */
export function Robot({ color }: { color: string }): ReactNode {
  const controller = useCharacter(), animation = useAnimationState();
  const body = useRef<Group>(null!), limbs = useRef<Group>(null!), stride = useRef(0);
  useFrame((_, delta) => {
    const { velocity, isCrouching } = controller.getState();
    const { radius, height } = controller.profile.character, { scale, rotation } = body.current;
    const { swing, arms, lean } = POSES[animation];
    stride.current += Math.min(velocity.length() * 4, 18) * delta;
    limbs.current.children.forEach(({ rotation }, i) => {
      const angle = (i % 3 === 0 ? swing : -swing) * Math.sin(stride.current) - (i < 2 ? 0 : arms);
      rotation.x = MathUtils.damp(rotation.x, angle, 25, delta);
    });
    rotation.x = MathUtils.damp(rotation.x, lean, 10, delta);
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
