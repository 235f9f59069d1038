import type { CharacterController } from "../../controller/character_controller.ts";
import { checkOneOf, checkType } from "../../core/check.ts";
import type { Object3D } from "../../core/three.ts";
import type { Obstacle } from "../../grid/types.ts";
import {
  createElement,
  type ReactNode,
  type Ref,
  useCommitEffect,
  useId,
  useImperativeHandle,
  useRef,
} from "../react/react.ts";
import { ColliderBody } from "./collider_body.ts";
import { checkProps, type Component, type Triple, useLatest, withRef } from "./fiber.ts";
import { useMeshRevision, useOwnGroup } from "./meshes.ts";
import { useStage, useStep } from "./stage.ts";

/** Props of {@linkcode Collider}. Those that it shares with an obstacle mean the same. */
export interface ColliderProps extends Omit<Obstacle, "id" | "hitbox" | "type" | "group"> {
  /** The name of its obstacle, for `moveTo` and `ignore`. One is made up without it. */
  id?: string;
  /**
   * A dynamic one carries and shoves characters, a static one is a floor that paths may cross, and
   * a trigger never blocks.
   * @default {"dynamic"}
   */
  type?: Obstacle["type"];
  /**
   * A box of this size round its origin, in place of the shape of its children. With `mass` and no
   * size, it is the box that holds its children.
   */
  size?: Triple;
  /** As on a group. */
  position?: Triple;
  /** As on a group. A later turn about Y is followed, and a later tilt is not. */
  rotation?: Triple;
  /** Called when a `<Character>` enters this trigger. */
  onEnter?: (character: CharacterController) => void;
  /** Called when a `<Character>` leaves this trigger. */
  onExit?: (character: CharacterController) => void;
  /** What it draws. */
  children?: ReactNode;
}

const ACTION = "render <Collider>";
const FIELDS = [
  "name",
  "interactionDistance",
  "layers",
  "cost",
  "mass",
  "data",
  "door",
  "climbable",
] as const;
const KEYS = [
  ...FIELDS,
  "id",
  "type",
  "size",
  "position",
  "rotation",
  "onEnter",
  "onExit",
  "children",
];

/**
 * A thing that moves, or a trigger. Its `ref` is a group: move that or a group round it, by props or
 * in `useFrame`, and the obstacle follows in the same frame. One with `mass` is moved by the
 * characters that push it.
 */
export const Collider: Component<ColliderProps, Object3D> = /* @__PURE__ */ withRef(
  function Collider(props: ColliderProps, ref: Ref<Object3D>): ReactNode {
    const madeUp = useId(), stage = useStage(ACTION), latest = useLatest(props);
    const { id = `collider ${madeUp}`, type = "dynamic", size, position, rotation, children } =
      checkProps(ACTION, props, KEYS);
    checkType(ACTION, "id", id, "string");
    checkOneOf(ACTION, "type", type, ["dynamic", "static", "trigger"]);
    if (type !== "trigger" && (props.onEnter || props.onExit)) {
      throw new TypeError(`Cannot ${ACTION}: onEnter and onExit need type="trigger"`);
    }
    const group = useOwnGroup(), body = useRef<ColliderBody | null>(null);
    useImperativeHandle(ref, () => group.current!, []);

    const isPushed = props.mass !== undefined, revision = useMeshRevision(stage, group);
    useCommitEffect(() => {
      const made = new ColliderBody(stage, group.current!, { id, type, size, isPushed });
      body.current = made;
      stage.triggers.set(id, latest);
      stage.noteMount();
      return () => {
        stage.triggers.delete(id);
        made.remove();
      };
    }, [stage, id, type, JSON.stringify(size), isPushed, size ? 0 : revision]);
    useCommitEffect(() => {
      const given = FIELDS.filter((key) => props[key] !== undefined);
      body.current!.setFields(Object.fromEntries(given.map((key) => [key, props[key]])));
    });

    useStep(stage, "colliders", () => body.current!.followGroup());
    useStep(stage, "draw", () => isPushed && body.current!.followObstacle());
    return createElement("group", { ref: group, position, rotation }, children);
  },
);
