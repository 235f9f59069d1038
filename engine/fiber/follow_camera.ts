import type { CharacterController } from "../../controller/character_controller.ts";
import { checkFinite, checkOneOf, checkPositive, checkRange } from "../../core/check.ts";
import { type Object3D, Vector3 } from "../../core/three.ts";
import type { ObstacleFilter } from "../../grid/types.ts";
import { useCommitEffect, useState, useSyncExternalStore } from "../react/react.ts";
import { checkProps, useThree } from "./fiber.ts";
import { Orbit } from "./orbit.ts";
import { useStage, useStep } from "./stage.ts";

/** Props of {@linkcode FollowCamera}. The filter chooses the obstacles that pull it in. */
export interface FollowCameraProps extends ObstacleFilter {
  /**
   * From behind the character, or through its eyes.
   * @default {"third"}
   */
  person?: "first" | "third";
  /** Whom to follow, in place of the player. */
  target?: CharacterController | null;
  /**
   * How far behind it begins, in metres. The wheel and a pinch change that.
   * @default {5}
   */
  distance?: number;
  /**
   * The nearest that the user can zoom, in metres.
   * @default {1.5}
   */
  minDistance?: number;
  /**
   * The furthest that the user can zoom, in metres.
   * @default {30}
   */
  maxDistance?: number;
  /**
   * Which way it begins to look, in radians about Y from −z.
   * @default {0}
   */
  yaw?: number;
  /**
   * How far it begins to look down, in radians. In first person the default is 0.
   * @default {0.35}
   */
  pitch?: number;
  /**
   * Whether a click captures the mouse, which then turns the view until Escape.
   * @default {false}
   */
  pointerLock?: boolean;
}

const ACTION = "render <FollowCamera>";
const KEYS = [
  ...["person", "target", "distance", "minDistance", "maxDistance", "yaw", "pitch"],
  ...["pointerLock", "mask", "ignore"],
];

/** The eyes are at this part of the body's height. */
const EYE_LEVEL = 0.9;
/** Radians a second at a full tilt of the right stick. */
const STICK_RATE = 2.8;
/** Rates per second at which the eyes follow a crouch, and the arm grows back from a wall. */
const CROUCH_RATE = 12, ARM_RATE = 4;
/** The player is hidden from a camera within this many of its radii, which would see its inside. */
const HIDING_RADII = 1.5;

/** Moves `from` toward `to` at a rate per second. From NaN, which is no value yet, it goes at once. */
function ease(from: number, to: number, rate: number, seconds: number): number {
  return Number.isNaN(from) ? to : to + (from - to) * Math.exp(-rate * seconds);
}

function createArm() {
  const head = new Vector3(), end = new Vector3();
  return { orbit: new Orbit(), head, end, eyeHeight: NaN, length: NaN };
}

/**
 * Keeps the canvas's camera on the player, and out of walls. Dragging and a gamepad's right stick
 * turn it. A new value of `distance`, `yaw` or `pitch` sets the view again.
 */
export function FollowCamera(props: FollowCameraProps): null {
  const { person = "third", distance = 5, yaw = 0, pointerLock = false, mask, ignore } = props;
  const { minDistance = Math.min(1.5, distance), maxDistance = Math.max(30, distance) } = props;
  const { target, pitch = person === "first" ? 0 : 0.35 } = checkProps(ACTION, props, KEYS);
  checkOneOf(ACTION, "person", person, ["first", "third"]);
  checkPositive(ACTION, "distance", distance);
  checkRange(
    ACTION,
    "minDistance",
    minDistance,
    0,
    checkPositive(ACTION, "maxDistance", maxDistance),
  );
  checkFinite(ACTION, "yaw", yaw);
  checkRange(ACTION, "pitch", pitch, -Math.PI / 2, Math.PI / 2);

  const stage = useStage(ACTION), [arm] = useState(createArm), { orbit, head, end } = arm;
  useCommitEffect(() => void (orbit.yaw = yaw), [yaw]);
  useCommitEffect(() => void (orbit.pitch = pitch), [pitch]);
  useCommitEffect(() => {
    Object.assign(orbit, { distance, minDistance, maxDistance }).zoom(1);
  }, [distance, minDistance, maxDistance]);

  // With an `eventSource`, pointers reach that element and not the canvas.
  const element = useThree(({ events, gl }) => events.connected ?? gl.domElement);
  useCommitEffect(() => {
    if (element?.style) return orbit.listen(element, pointerLock);
  }, [element, pointerLock]);

  const player = useSyncExternalStore(stage.watch, () => stage.player);
  const controller = target ?? player?.controller;
  const model: Object3D | undefined = player?.controller === controller ? player?.group : undefined;
  useCommitEffect(() => () => void (model && (model.visible = true)), [model]);

  const armOptions = { mask, ignore, out: end };
  useStep(stage, "camera", ({ camera }, seconds) => {
    if (!controller) return;
    const { feet, isCrouching } = controller.getState();
    const { radius, height } = controller.profile.character;
    orbit.turn(stage.look.x * STICK_RATE * seconds, stage.look.y * STICK_RATE * seconds);
    camera.rotation.set(-orbit.pitch, orbit.yaw, 0, "YXZ");
    const eyeHeight = EYE_LEVEL * (isCrouching ? height / 2 : height);
    head.copy(feet).y += arm.eyeHeight = ease(arm.eyeHeight, eyeHeight, CROUCH_RATE, seconds);

    const reach = person === "first" ? 0 : orbit.distance;
    end.set(0, 0, reach).applyQuaternion(camera.quaternion).add(head);
    const free = reach && stage.engine.getCameraPosition(head, end, armOptions).distanceTo(head);
    // It comes in at once, so that it is never inside a wall, and eases back out.
    arm.length = Math.min(free, ease(arm.length, free, ARM_RATE, seconds));
    camera.position.set(0, 0, arm.length).applyQuaternion(camera.quaternion).add(head);
    if (model) model.visible = arm.length > HIDING_RADII * radius;
  });
  return null;
}
