// The library's one import of three, which is untyped without the directive below. A user's copy
// of three may be another one, so never test its classes with `instanceof`.

// @ts-types="@types/three"
export {
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Quaternion,
  Vector3,
} from "three";
// @ts-types="@types/three"
export type { Object3D } from "three";
