// The library's one import of three, which is untyped without the directive below. A user's copy
// of three may be another one, so never test its classes with `instanceof`.
//
// `deno doc --lint` takes a dependency's type in a public signature for a private one. An alias
// marked `@ignore` is the same type to users, and passes.

// @ts-types="@types/three"
import {
  LineSegments as ThreeLineSegments,
  type Object3D as ThreeObject3D,
  type OrthographicCamera as ThreeOrthographicCamera,
  Quaternion as ThreeQuaternion,
  type Texture as ThreeTexture,
  Vector3 as ThreeVector3,
} from "three";

// @ts-types="@types/three"
export {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LineBasicMaterial,
  Matrix4,
  Mesh,
  ShaderMaterial,
} from "three";
// @ts-types="@types/three"
export type { InstancedMesh, InterleavedBuffer } from "three";

/** @ignore */
export type Vector3 = ThreeVector3;
/** @ignore */
export const Vector3: typeof ThreeVector3 = ThreeVector3;

/** @ignore */
export type Quaternion = ThreeQuaternion;
/** @ignore */
export const Quaternion: typeof ThreeQuaternion = ThreeQuaternion;

/** @ignore */
export type LineSegments = ThreeLineSegments;
/** @ignore */
export const LineSegments: typeof ThreeLineSegments = ThreeLineSegments;

/** @ignore */
export type Object3D = ThreeObject3D;

/** @ignore */
export type OrthographicCamera = ThreeOrthographicCamera;

/** @ignore */
export type Texture = ThreeTexture;
