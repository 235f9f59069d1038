import type { Trip } from "../../controller/types.ts";
import { checkKeys } from "../../core/check.ts";
import type { Mesh, Object3D } from "../../core/three.ts";
import type { PathOptions } from "../../pathfinding/mod.ts";
import { importScene, type SceneImport } from "../import/mod.ts";
import type { MoveOptions } from "../move_to.ts";
import {
  createElement,
  type ReactNode,
  useCommitEffect,
  useEffect,
  useState,
  useSyncExternalStore,
} from "../react/react.ts";
import { checkProps, type ThreeEvent, useLatest } from "./fiber.ts";
import { belongsTo, useMeshRevision, useOwnGroup } from "./meshes.ts";
import { type Stage, useStage } from "./stage.ts";

/** Props of {@linkcode Level}. */
export interface LevelProps {
  /**
   * Whether a click or a tap sends the player there. Options are those of `moveTo`, laid over
   * `{ partial: true, maxDrop: 2, climb: true }`.
   * @default {true}
   */
  walkOnClick?: boolean | Omit<MoveOptions, "controller">;
  /**
   * Whether to learn the floor for the player ahead of the first click, between frames. Options are
   * those of `prepareAsync`, laid over the player's.
   * @default {true}
   */
  prepare?: boolean | PathOptions;
  /** Asked about each mesh when it is imported; `false` leaves it out. */
  filter?: (mesh: Object3D, name: string) => boolean;
  /** Put before every id and group, so that two levels may hold objects of one name. */
  prefix?: string;
  /** Called with the obstacles and the report of each import. */
  onImport?: (result: SceneImport) => void;
  /** Called as it is prepared, with a fraction that rises to 1. */
  onProgress?: (fraction: number) => void;
  /** Called with the trip that a click has started. */
  onTrip?: (trip: Trip) => void;
  /** The meshes. */
  children?: ReactNode;
}

const ACTION = "render <Level>";
const KEYS = [
  "walkOnClick",
  "prepare",
  "filter",
  "prefix",
  "onImport",
  "onProgress",
  "onTrip",
  "children",
];
const CLICK_KEYS = [
  "partial",
  "within",
  "maxDrop",
  "jump",
  "climb",
  "sprint",
  "onEnd",
  "onDoor",
  "onLink",
];

const NAME_REMEDY =
  "give the level a prefix, or filter={() => false} if it is baked into the engine";

/** A press that moves further than this many pixels turns the camera, and is no click. */
const DRAG = 6;

/** An obstacle this near a click, in metres, is the one that was clicked. */
const CLICK_REACH = 0.1;

/** three's rays also hit what is hidden. */
function isDrawn(object: Object3D): boolean {
  const materials = [(object as Mesh).material ?? []].flat();
  if (materials.every(({ visible }) => !visible)) return false;
  for (let at: Object3D | null = object; at; at = at.parent) if (!at.visible) return false;
  return true;
}

/** Sends the player to a click, or to the thing that was clicked if it can be used. */
function walkTo(
  { engine, player }: Stage,
  event: ThreeEvent<MouseEvent>,
  options: MoveOptions,
): Trip | undefined {
  // Fiber reports each surface under the pointer, nearest first, until it is stopped.
  if (!isDrawn(event.object)) return;
  event.stopPropagation();
  if (!player || event.delta > DRAG || globalThis.document?.pointerLockElement) return;
  const { obstacle } = engine.checkCollision(event.point, CLICK_REACH);
  const isUsable = obstacle?.interactionDistance !== undefined;
  return engine.moveTo(isUsable ? obstacle.group ?? obstacle.id : event.point, {
    ...options,
    sprint: options.sprint ?? event.shiftKey === true,
    controller: player.controller,
  });
}

/** Prepares `options` whenever they or the level change. A failure goes to an error boundary. */
function usePreparing(
  stage: Stage,
  options: PathOptions | undefined,
  level: unknown[],
  onProgress: (fraction: number) => void,
): void {
  const [, setFailure] = useState<never>();
  useEffect(() => {
    if (!options) return;
    const preparing = new AbortController(), { signal } = preparing;
    onProgress(0);
    stage.engine.prepareAsync(options, { signal, onProgress }).catch((error: unknown) => {
      if (signal.aborted) return;
      setFailure(() => {
        throw error;
      });
    });
    return () => preparing.abort();
  }, [JSON.stringify(options), ...level]);
}

/**
 * Makes its children solid, exactly as they are drawn, and walks the player to a click on them.
 *
 * It imports again when a mesh comes or goes, but not when one moves: put what moves in a
 * `<Collider>`. Colliders and characters inside it are no part of it.
 */
export function Level(props: LevelProps): ReactNode {
  const { walkOnClick = true, prepare = true, prefix, children } = checkProps(ACTION, props, KEYS);
  const stage = useStage(ACTION), latest = useLatest(props), group = useOwnGroup();
  const own = typeof walkOnClick === "boolean"
    ? {}
    : checkKeys(ACTION, "walkOnClick", walkOnClick, CLICK_KEYS);
  const ways: MoveOptions = { partial: true, maxDrop: 2, climb: true, ...own };
  const level = [stage, prefix, useMeshRevision(stage, group)];

  useCommitEffect(() => {
    const { engine } = stage, root = group.current!, { filter, onImport } = latest.current;
    root.updateWorldMatrix(true, true);
    const result = importScene(root, {
      prefix,
      groundY: stage.groundY,
      filter: (mesh, name) => belongsTo(root, mesh) && (filter?.(mesh, name) ?? true),
    });
    stage.checkNamesAreFree(ACTION, result.obstacles, NAME_REMEDY);
    for (const obstacle of result.obstacles) engine.addObstacle(obstacle);
    stage.levels.add(root);
    onImport?.(result);
    return () => {
      stage.levels.delete(root);
      for (const { id } of result.obstacles.slice().reverse()) engine.removeObstacle(id);
    };
  }, level);
  useEffect(() => {
    stage.mountedLevels++;
    return () => void stage.mountedLevels--;
  }, [stage]);

  const player = useSyncExternalStore(stage.watch, () => stage.player);
  const { maxDrop, jump, climb, sprint } = ways;
  const usual = { profile: "human" as const, ...player?.pathOptions, maxDrop, jump, climb, sprint };
  usePreparing(
    stage,
    prepare === false ? undefined : { ...usual, ...(prepare === true ? {} : prepare) },
    level,
    (fraction) => latest.current.onProgress?.(fraction),
  );

  const onClick = (event: ThreeEvent<MouseEvent>): void => {
    const trip = walkTo(stage, event, ways);
    if (trip) props.onTrip?.(trip);
  };
  const clicks = walkOnClick === false ? {} : { onClick };
  return createElement("group", { ref: group, ...clicks }, children);
}
