import type { CharacterInput } from "../../controller/types.ts";
import { characterControls } from "../../input/jobs.ts";
import type { ControlsOptions } from "../../input/options.ts";
import { useCommitEffect, useRef } from "../react/react.ts";
import { type RootState, useLatest, useThree, yawOf } from "./fiber.ts";
import type { Stage } from "./stage.ts";

const NO_INPUT: CharacterInput = {};

/**
 * Holds each frame's input from the player's devices, turned as the camera is. Without `options` it
 * listens to none. The stick and buttons lie in the corners of the canvas.
 */
export function useControls(
  stage: Stage,
  options: ControlsOptions | undefined,
  onPress: (button: string) => void,
): { readonly current: CharacterInput } {
  const input = useRef(NO_INPUT), latest = useLatest(onPress);
  const canvas = useThree(({ gl }) => gl.domElement);
  useCommitEffect(() => {
    if (!options) return;
    const parent = options.parent ?? canvas?.parentElement ?? undefined;
    const controls = characterControls({ ...options, parent }), usual = controls.read();
    const own = Object.keys(options.buttons ?? {}).filter((name) => !(name in usual));
    const stop = stage.addStep("input", {
      current({ camera }: RootState): void {
        camera.updateWorldMatrix(true, false);
        input.current = controls.read();
        input.current.yaw = yawOf(camera.matrixWorld);
        Object.assign(stage.look, controls.look);
        for (const name of own) if (controls.wasPressed(name)) latest.current(name);
      },
    });
    return () => {
      stop();
      controls.dispose();
      input.current = NO_INPUT;
      stage.look.x = stage.look.y = 0;
    };
  }, [
    stage,
    canvas,
    options?.parent,
    JSON.stringify(options && { ...options, parent: undefined }),
  ]);
  return input;
}
