// The library's one import of React Three Fiber, and what the components share.

import { checkKeys } from "../../core/check.ts";
import type { Matrix4 } from "../../core/three.ts";
import { forwardRef, type ReactNode, type Ref, useCommitEffect, useRef } from "../react/react.ts";

export { type RootState, type ThreeEvent, useFrame, useThree } from "@react-three/fiber";

/** A position, a rotation or a size, as JSX gives them. */
export type Triple = readonly [x: number, y: number, z: number];

/**
 * A component whose `ref` is a `Handle`, in React 18 and 19 alike.
 * @ignore
 */
export type Component<Props, Handle> = (props: Props & { ref?: Ref<Handle> }) => ReactNode;

/** Makes a component of a function that takes its `ref` second. */
export function withRef<Props, Handle>(
  render: (props: Props, ref: Ref<Handle>) => ReactNode,
): Component<Props, Handle> {
  return forwardRef(render as (props: object, ref: Ref<Handle>) => ReactNode) as never;
}

/** Refuses a misspelt prop. Those that begin with `data-` pass, since build tools add them. */
export function checkProps<Props extends object>(
  action: string,
  props: Props,
  keys: readonly string[],
): Props {
  const own = Object.entries(props).filter(([key]) => !key.startsWith("data-"));
  checkKeys(action, "the element", Object.fromEntries(own), keys);
  return props;
}

/** How far a transform turns about Y. */
export function yawOf({ elements }: Matrix4): number {
  return Math.atan2(-elements[2], elements[0]);
}

/** Holds the value of the last render, for callbacks that outlive a render. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useCommitEffect(() => void (latest.current = value), [value]);
  return latest;
}
