// The shaders of every sprite, particle and tracer.

import { DoubleSide, ShaderMaterial, type Texture } from "../../core/three.ts";

const PLAIN = 0, TEXTURED = 1, PLACEHOLDER = 2;

const VERTEX_SHADER = /* glsl */ `
attribute vec3 place;   // x, y, rotation
attribute vec2 stretch;
attribute vec4 box;     // width, height, anchor
attribute vec4 frame;   // left, top, width, height
attribute vec2 paint;   // 0xRRGGBB, and the opacity, which is negative to add light
uniform sampler2D map;
uniform bool bottomUp;
varying vec2 vCorner;
varying vec2 vPoint;
flat varying vec4 vLimits;
flat varying vec4 vPaint;

vec2 inTexture(vec2 corner) {
  vec2 point = frame.xy + vec2(corner.x, 1.0 - corner.y) * frame.zw;
  return bottomUp ? vec2(point.x, 1.0 - point.y) : point;
}

vec3 toLinear(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

void main() {
  vCorner = position.xy;
  vPoint = inTexture(vCorner);
  // Samples stay half a texel inside the frame, so that its neighbours do not bleed into it.
  vec2 middle = inTexture(vec2(0.5));
  vec2 reach = max(0.5 * (abs(frame.zw) - 1.0 / vec2(textureSize(map, 0))), 0.0);
  vLimits = vec4(middle - reach, middle + reach);
  uvec3 bytes = (uvec3(paint.x) >> uvec3(16u, 8u, 0u)) & 255u;
  vPaint = vec4(toLinear(vec3(bytes) / 255.0), paint.y);

  float angle = mod(place.z, 6.28318531), c = cos(angle), s = sin(angle);
  vec2 offset = mat2(c, s, -s, c) * ((vCorner - box.zw) * box.xy * stretch);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(place.xy + offset, 0.0, 1.0);
}`;

const FRAGMENT_SHADER = /* glsl */ `
uniform sampler2D map;
uniform int source;
varying vec2 vCorner;
varying vec2 vPoint;
flat varying vec4 vLimits;
flat varying vec4 vPaint;

void main() {
  gl_FragColor = vec4(vPaint.rgb, abs(vPaint.a));
  bool adds = vPaint.a < 0.0;
  if (source == ${TEXTURED}) {
    gl_FragColor *= texture2D(map, clamp(vPoint, vLimits.xy, vLimits.zw));
  } else if (source == ${PLACEHOLDER}) {
    bool lit = (vCorner.x < 0.5) != (vCorner.y < 0.5);
    gl_FragColor.rgb = lit ? vec3(1.0, 0.0, 1.0) : vec3(0.0);
    adds = false;
  }
  #include <colorspace_fragment>
  // With premultiplied alpha, a colour that has none is added: one batch blends both ways.
  gl_FragColor = vec4(gl_FragColor.rgb * gl_FragColor.a, adds ? 0.0 : gl_FragColor.a);
}`;

/** A material that draws plain quads, until `setSource` gives it a texture. */
export function createQuadMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { map: { value: null }, source: { value: PLAIN }, bottomUp: { value: false } },
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    transparent: true,
    premultipliedAlpha: true,
    depthTest: false,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

/** Makes a material draw a texture, or the placeholder while that is missing or not loaded. */
export function setSource({ uniforms }: ShaderMaterial, texture: Texture | undefined): void {
  const loaded = texture?.isTexture === true && isLoaded(texture);
  uniforms.source.value = loaded ? TEXTURED : PLACEHOLDER;
  uniforms.map.value = loaded ? texture : null;
  uniforms.bottomUp.value = loaded && isBottomUp(texture);
}

function isLoaded(texture: Texture): boolean {
  const image = texture.image as { complete?: boolean } | null | undefined;
  if (texture.isRenderTargetTexture) return true;
  return texture.version > 0 && Boolean(image) && image!.complete !== false;
}

/** Whether the GPU holds the picture's last row first. WebGL does not flip an `ImageBitmap`. */
function isBottomUp({ isRenderTargetTexture, flipY, image }: Texture): boolean {
  const isBitmap = typeof ImageBitmap !== "undefined" && image instanceof ImageBitmap;
  return isRenderTargetTexture || (flipY && !isBitmap);
}
