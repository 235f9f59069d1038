import testRenderer from "@react-three/test-renderer";
// @ts-types="@types/react"
import { createElement, type ReactElement, StrictMode } from "react";

// three cancels its animation frame when a root unmounts, though the test renderer asks for none.
Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true, cancelAnimationFrame() {} });

// Each root creates a Clock, of which three warns.
const warn = console.warn;
console.warn = (...parts) => String(parts[0]).startsWith("THREE.Clock") || warn(...parts);

/** A hook, mounted in a React Three Fiber root. Declare it with `await using`. */
export interface Mounted<Props, Value> extends AsyncDisposable {
  /** What the hook gave on each render. */
  values: Value[];
  readonly current: Value;
  rerender(props: Props): Promise<void>;
  /** Runs `useFrame` callbacks at 60 Hz, and lets React render after each frame. */
  frames(count: number): Promise<void>;
  unmount(): Promise<void>;
}

export async function mountHook<Props, Value>(
  useValue: (props: Props) => Value,
  props: NoInfer<Props>,
  { strict = false } = {},
): Promise<Mounted<Props, Value>> {
  const values: Value[] = [];
  function Host({ props }: { props: Props }): null {
    values.push(useValue(props));
    return null;
  }
  const tree = (props: Props): ReactElement => {
    const host = createElement(Host, { props });
    return strict ? createElement(StrictMode, null, host) : host;
  };
  // Below the root, StrictMode runs effects twice only for what is mounted after itself.
  const root = await testRenderer.create(createElement(StrictMode));
  await root.update(tree(props));
  let unmounting: Promise<void> | undefined;
  const unmount = () => unmounting ??= root.unmount();
  return {
    values,
    get current() {
      return values.at(-1)!;
    },
    rerender: (props) => root.update(tree(props)),
    async frames(count) {
      for (let i = 0; i < count; i++) await act(() => root.advanceFrames(1, 1 / 60));
    },
    unmount,
    [Symbol.asyncDispose]: unmount,
  };
}

/** Does something, then lets React finish what it caused. */
export async function act(change: () => unknown): Promise<void> {
  await testRenderer.act(async () => void await change());
}
