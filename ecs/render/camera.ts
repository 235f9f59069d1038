import { refuse } from "../../core/check.ts";
import type { OrthographicCamera } from "../../core/three.ts";
import type { ComponentView } from "../kernel/component.ts";
import { createPose } from "../transform/poses.ts";
import type { CameraComponent } from "../presentation/camera.ts";

const pose = createPose();

/**
 * Makes a three camera show what a `CameraComponent` sees, so that its `screenToWorld` is true of
 * the picture. The camera keeps its z, unless that hides the plane z = 0 in which all is drawn.
 */
export function aimCamera(camera: OrthographicCamera, view: ComponentView<CameraComponent>): void {
  const action = "aim a camera";
  if (!camera?.isOrthographicCamera) {
    refuse(action, "camera", "a three OrthographicCamera", camera, "OrthographicCamera");
  }
  if (typeof view?.screenToWorld !== "function") {
    refuse(action, "view", "an entity's CameraComponent", view, "CameraComponent");
  }
  const { entity } = view, { x, y, rotation } = entity.scene.getDrawTransform(entity, pose);
  const { near, far, position: { z } } = camera;
  camera.position.set(x, y, z > near && z < far ? z : (near + far) / 2);
  camera.rotation.set(0, 0, rotation);
  camera.top = view.viewHeight / 2;
  camera.right = camera.top * view.viewportWidth / view.viewportHeight;
  camera.bottom = -camera.top;
  camera.left = -camera.right;
  camera.zoom = view.zoom;
  camera.updateProjectionMatrix();
}
