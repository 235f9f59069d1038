// The library's one import of React, which is untyped without the directive below.

// @ts-types="@types/react"
import {
  type ReactNode as ReactsNode,
  type Ref as ReactsRef,
  useEffect,
  useLayoutEffect,
  useState,
  version,
} from "react";

// @ts-types="@types/react"
export {
  createContext,
  createElement,
  forwardRef,
  useCallback,
  useContext,
  useEffect,
  useId,
  useImperativeHandle,
  useInsertionEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";

// Aliases for public signatures, as in core/three.ts.

/** @ignore */
export type ReactNode = ReactsNode;
/** @ignore */
export type Ref<T> = ReactsRef<T>;

/** `useLayoutEffect`, without the warning that React 18 prints for it on a server. */
export function useCommitEffect(effect: () => void | (() => void), inputs?: unknown[]): void {
  const warns = version.startsWith("18.") && typeof window === "undefined";
  (warns ? useEffect : useLayoutEffect)(effect, inputs);
}

/**
 * A value that is created on the first render, and again only when one of `keys` changes. Unlike a
 * memo it is never dropped, so a world outlives a hot reload.
 */
export function useLasting<T>(create: (previous?: T) => T, keys: unknown[]): T {
  const [held, setHeld] = useState(() => ({ keys, value: create() }));
  if (keys.every((key, i) => Object.is(key, held.keys[i]))) return held.value;
  const value = create(held.value);
  setHeld({ keys, value });
  return value;
}
