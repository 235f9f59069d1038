import { checkType, refuse } from "../../core/check.ts";
import type { Object3D } from "../../core/three.ts";
import { DebugLines } from "../debug_lines.ts";
import { type PhysicsConfig, PhysicsEngine } from "../physics_engine.ts";
import {
  createElement,
  type ReactNode,
  type Ref,
  useCommitEffect,
  useImperativeHandle,
  useLasting,
  useRef,
  useSyncExternalStore,
} from "../react/react.ts";
import { checkProps, type Component, useFrame, withRef } from "./fiber.ts";
import { Stage, StageContext, useStage, useStep } from "./stage.ts";

/** Props of {@linkcode Physics}. A change in a value of the config makes a new engine. */
export interface PhysicsProps extends Omit<PhysicsConfig, "gridSize"> {
  /**
   * Height of an endless floor, in metres. Unlike a bare engine, it has none unless you ask.
   * @default {null}
   */
  groundY?: number | null;
  /**
   * A character that sinks below this height, in metres, has fallen out of the world.
   * @default {-100}
   */
  killY?: number;
  /**
   * The most planning that all trips do in one frame. The default keeps frames smooth.
   * @default {600}
   */
  planningBudget?: number;
  /** An engine of your own, such as a baked level, in place of the config. */
  engine?: PhysicsEngine;
  /** Holds the characters still. The camera still turns. */
  paused?: boolean;
  /** Draws the hitboxes and the paths. */
  debug?: boolean;
  /** The scene. */
  children?: ReactNode;
}

const ACTION = "render <Physics>";
const CONFIG_KEYS = ["cellSize", "worldBounds", "groundY", "killY", "planningBudget"];
const KEYS = [...CONFIG_KEYS, "engine", "paused", "debug", "children"];

/** About 2 ms of planning. */
const PLANNING_BUDGET = 600;

function FrameLoop({ stage, paused }: { stage: Stage; paused: boolean }): null {
  useFrame((root, seconds) => stage.runFrame(root, seconds, paused));
  return null;
}

/**
 * Keeps the frame loop behind the user's own callbacks, which move the colliders. Fiber calls those
 * of one priority in the order of mounting, and a higher priority would turn its rendering off.
 */
function LastFrameLoop(props: { stage: Stage; paused: boolean }): ReactNode {
  const { stage } = props;
  return createElement(FrameLoop, {
    ...props,
    key: useSyncExternalStore(stage.watch, () => stage.mounts),
  });
}

function DebugView({ stage }: { stage: Stage }): ReactNode {
  const group = useRef<Object3D>(null), lines = useRef<DebugLines | null>(null);
  useCommitEffect(() => {
    const made = lines.current = new DebugLines(stage.engine);
    Object.assign(made.object.material, { depthTest: false, transparent: true });
    group.current!.add(made.object);
    return () => made.dispose();
  }, [stage]);
  useStep(stage, "after", () => lines.current?.update());
  return createElement("group", { ref: group });
}

const watchNothing = () => (): void => {};

/**
 * A world for the other components to live in. Put it inside a `<Canvas>`; its `ref` is the engine.
 *
 * On each frame, after your `useFrame` callbacks, it moves the colliders, then the characters and
 * then the camera. On a server it renders nothing, as a canvas does.
 */
export const Physics: Component<PhysicsProps, PhysicsEngine> = /* @__PURE__ */ withRef(
  function Physics(props: PhysicsProps, ref: Ref<PhysicsEngine>): ReactNode {
    const { engine, paused = false, debug, children } = checkProps(ACTION, props, KEYS);
    const { cellSize, worldBounds, groundY = null, killY = -100 } = props;
    const { planningBudget = PLANNING_BUDGET } = props;
    if (engine !== undefined) {
      if (!engine?.grid) refuse(ACTION, "engine", "a PhysicsEngine", engine, "engine");
      const extra = CONFIG_KEYS.find((key) => props[key as keyof PhysicsProps] !== undefined);
      if (extra) throw new TypeError(`Cannot ${ACTION}: with an engine, give ${extra} to that`);
    }
    const config = { cellSize, worldBounds, groundY, killY, planningBudget };
    const stage = useLasting(
      () => new Stage(engine ?? new PhysicsEngine(config)),
      [engine, cellSize, worldBounds?.min, worldBounds?.max, groundY, killY, planningBudget],
    );
    useImperativeHandle(ref, () => stage.engine, [stage]);
    if (useSyncExternalStore(watchNothing, () => false, () => true)) return null;
    return createElement(
      StageContext.Provider,
      { value: stage },
      children,
      debug && createElement(DebugView, { stage }),
      createElement(LastFrameLoop, { stage, paused }),
    );
  },
);

/** The engine of the nearest {@linkcode Physics}. */
export function usePhysics(): PhysicsEngine {
  return useStage("call usePhysics").engine;
}

/**
 * Calls `callback` on each frame once the characters and the camera have moved, with the frame's
 * length in seconds. A camera or a label of your own that is placed here never lags.
 */
export function useAfterPhysics(callback: (seconds: number) => void): void {
  const action = "call useAfterPhysics";
  checkType(action, "callback", callback, "function");
  useStep(useStage(action), "after", (_, seconds) => callback(seconds));
}
