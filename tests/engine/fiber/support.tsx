import "../react/environment.ts";
import { type RootState, useThree } from "@react-three/fiber";
import testRenderer from "@react-three/test-renderer";
// @ts-types="@types/react"
import { Component, type ReactNode, StrictMode } from "react";
// @ts-types="@types/three"
import { Vector3 } from "three";
import type { Triple } from "../../../engine/fiber/mod.ts";
import { act } from "../react/support.ts";

export { act };

/** A box, placed by its centre. */
export function Box(
  { size, ...props }: { size: Triple; position?: Triple; name?: string; userData?: object },
): ReactNode {
  return (
    <mesh {...props as object}>
      <boxGeometry args={[...size]} />
    </mesh>
  );
}

/** A slab of 20 m square whose top is at `y`. */
export function Floor({ y = 0 }: { y?: number }): ReactNode {
  return <Box name="floor" size={[20, 1, 20]} position={[0, y - 0.5, 0]} />;
}

class Boundary extends Component<{ errors: Error[]; children: ReactNode }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  override componentDidCatch(error: Error): void {
    this.props.errors.push(error);
  }
  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}

/** Mounts a scene in a Fiber root, under StrictMode. Declare it with `await using`. */
export async function mount(scene: ReactNode) {
  const errors: Error[] = [];
  let state: RootState;
  function Spy(): null {
    state = useThree();
    return null;
  }
  const tree = (scene: ReactNode) => (
    <StrictMode>
      <Spy />
      <Boundary errors={errors}>{scene}</Boundary>
    </StrictMode>
  );
  // Below the root, StrictMode runs effects twice only for what is mounted after itself.
  const root = await testRenderer.create(<StrictMode />);
  await root.update(tree(scene));
  return {
    errors,
    camera: state!.camera,
    find: (name: string) => state.scene.getObjectByName(name)!,
    /** Where an object is drawn. */
    placeOf: (name: string) => state.scene.getObjectByName(name)!.getWorldPosition(new Vector3()),
    render: (scene: ReactNode) => root.update(tree(scene)),
    /** Runs frames at 60 Hz in Fiber's order, and lets React render after each. */
    async frames(count: number, afterEach?: () => void) {
      for (let i = 0; i < count; i++) {
        await act(() =>
          state.internal.subscribers.forEach(({ ref }) => ref.current(state, 1 / 60))
        );
        afterEach?.();
      }
    },
    /** Clicks a point of a named mesh of the first level that takes clicks. */
    click(name: string, point: Triple, fields: object = {}) {
      const [level] = root.scene.findAll(({ props }) => "onClick" in props);
      const object = state.scene.getObjectByName(name);
      return root.fireEvent(level, "click", {
        object,
        point: new Vector3(...point),
        delta: 0,
        ...fields,
      });
    },
    [Symbol.asyncDispose]: () => root.unmount(),
  };
}

/** The message of the error that a scene throws as it is mounted. */
export async function failureOf(scene: ReactNode): Promise<string | undefined> {
  // Fiber reports even an error that a boundary catches.
  const { reportError } = globalThis;
  globalThis.reportError = () => {};
  try {
    await using mounted = await mount(scene);
    return mounted.errors[0]?.message;
  } finally {
    globalThis.reportError = reportError;
  }
}
