import type { CharacterController } from "../../controller/character_controller.ts";
import type { CharacterInput, CharacterOptions } from "../../controller/types.ts";
import type { ProfileChoice } from "../../grid/walking/profiles.ts";
import type { ControlsOptions } from "../../input/options.ts";
import { pointOf } from "../react/collision_zone.ts";
import {
  createContext,
  createElement,
  type ReactNode,
  type Ref,
  useCommitEffect,
  useContext,
  useEffect,
  useImperativeHandle,
  useLasting,
  useSyncExternalStore,
} from "../react/react.ts";
import { useCharacterController } from "../react/use_character_controller.ts";
import type { AnimationState } from "./animation.ts";
import { Avatar } from "./avatar.ts";
import { useControls } from "./controls.ts";
import { checkProps, type Component, type Triple, useLatest, withRef } from "./fiber.ts";
import { useOwnGroup } from "./meshes.ts";
import { useStage, useStep } from "./stage.ts";

/** Props of {@linkcode Character}. */
export interface CharacterProps extends CharacterOptions {
  /**
   * Its build and its feel.
   * @default {"human"}
   */
  profile?: ProfileChoice;
  /**
   * Where its soles begin; another value moves it there. Without one it begins at a level's object
   * called "start", or else at the origin if it can stand there, or else on the main floor.
   */
  position?: Triple;
  /**
   * Which way it begins to face, in radians about Y from +z.
   * @default {0}
   */
  facing?: number;
  /**
   * Whether it has the controls, goes to clicks and is followed by the camera. Others go where
   * `moveTo` sends them.
   * @default {true}
   */
  player?: boolean;
  /**
   * The player's keys, gamepad and touch controls: options, or `false` for none.
   * @default {true}
   */
  controls?: boolean | ControlsOptions;
  /** An input of your own, in place of the controls. It is read on each frame. */
  input?: CharacterInput;
  /** Called when the state for its animation changes. */
  onAnimation?: (state: AnimationState) => void;
  /** Called with the name of a button of your own, from `controls.buttons`, when it is pressed. */
  onPress?: (button: string) => void;
  /** Called when it sinks below `killY`, in place of putting it back at its start. */
  onFall?: () => void;
  /** Its model, with the soles at the origin, facing +z. */
  children?: ReactNode;
}

const ACTION = "render <Character>";
const KEYS = [
  ...["profile", "mask", "ignore", "solid", "position", "facing", "player", "controls", "input"],
  ...["onAnimation", "onPress", "onFall", "children"],
];

const ControllerContext = /* @__PURE__ */ createContext<CharacterController | null>(null);
const AvatarContext = /* @__PURE__ */ createContext<Avatar | null>(null);

/** Its effect runs once the levels of this commit are in, and before those of the model. */
function Beginning({ avatar }: { avatar: Avatar }): null {
  useEffect(() => avatar.tryToBegin());
  return null;
}

/**
 * A character that draws its children. The player walks by keys, gamepad and touch, relative to the
 * camera. Its `ref` is the controller.
 *
 * It waits at its start until there is a floor, so a level may load after it.
 */
export const Character: Component<CharacterProps, CharacterController> = /* @__PURE__ */ withRef(
  function Character(props: CharacterProps, ref: Ref<CharacterController>): ReactNode {
    const { profile = "human", mask, ignore, solid, position, facing = 0, children } = props;
    const { player = true, controls = player, input } = checkProps(ACTION, props, KEYS);
    const stage = useStage(ACTION), latest = useLatest(props), group = useOwnGroup();
    const soles = position === undefined ? undefined : pointOf(ACTION, "position", position);
    const controller = useCharacterController(stage.engine, { profile, mask, ignore, solid });
    const avatar = useLasting(() => new Avatar(stage, latest), [stage]);

    useCommitEffect(() => avatar.attach(controller), [avatar, controller]);
    useCommitEffect(
      () => avatar.setStart(soles, facing),
      [avatar, soles?.x, soles?.y, soles?.z, facing],
    );
    useImperativeHandle(ref, () => controller, [controller]);
    useCommitEffect(() => {
      const pathOptions = { profile, mask, ignore };
      if (player) return stage.addPlayer({ controller, group: group.current!, pathOptions });
    }, [stage, controller, player, JSON.stringify(profile)]);

    const options = controls === true ? {} : controls || undefined;
    const read = useControls(stage, input ? undefined : options, (name) => props.onPress?.(name));
    useStep(stage, "characters", (_, seconds) => avatar.update(input ?? read.current, seconds));
    // Characters move one another, so none is drawn until all have moved.
    useStep(stage, "draw", () => avatar.draw(group.current!));

    return createElement(
      ControllerContext.Provider,
      { value: controller },
      createElement(
        AvatarContext.Provider,
        { value: avatar },
        createElement(Beginning, { avatar }),
        createElement("group", { ref: group }, children),
      ),
    );
  },
);

function refuseOutside(hook: string): never {
  throw new Error(`Cannot call ${hook}: it must be inside <Character>`);
}

/** The controller of the {@linkcode Character} round this component. */
export function useCharacter(): CharacterController {
  return useContext(ControllerContext) ?? refuseOutside("useCharacter");
}

/** What the {@linkcode Character} round this component is doing. It renders only on a change. */
export function useAnimationState(): AnimationState {
  const avatar = useContext(AvatarContext) ?? refuseOutside("useAnimationState");
  return useSyncExternalStore(avatar.watch, () => avatar.animation);
}
