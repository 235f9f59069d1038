// The generated 3D level of `deno task start`: hills, a bridge over a gorge, and a winding stair.

// @ts-types="@types/three"
import * as THREE from "three";
import { showModelWalk } from "./model_walk.ts";

const { smoothstep, degToRad } = THREE.MathUtils;

/** The stair winds round a pillar at this x, on level ground. Lengths are in metres. */
const TOWER = 11, PILLAR = 0.8, REACH = 2.6, STEPS = 20, RISER = 0.18;
/** The angles that a step and the landing at the top take up, in degrees. */
const TREAD = 22, LANDING = 90;

/** Hills in the west, and a gorge along x = 0 that is too steep to climb. */
function heightAt(x: number, z: number): number {
  const hills = (1 + Math.sin(x / 2.5) * Math.cos(z / 3)) * smoothstep(-x, 5, 11);
  return hills - 4 * (1 - smoothstep(Math.abs(x), 2, 3));
}

function terrain(): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(40, 24, 80, 48).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  }
  return geometry;
}

function extrude(shape: THREE.Shape, depth: number): THREE.BufferGeometry {
  return new THREE.ExtrudeGeometry(shape, { depth, bevelEnabled: false });
}

function bridge(): THREE.BufferGeometry {
  const side = new THREE.Shape().moveTo(-4.5, 0).quadraticCurveTo(0, 1.8, 4.5, 0)
    .lineTo(4.5, -0.3).quadraticCurveTo(0, 1.5, -4.5, -0.3);
  return extrude(side, 2).translate(0, 0, -7);
}

/** The nth step, as a slab between two angles. */
function step(n: number, degrees: number): THREE.BufferGeometry {
  const [from, to] = [degToRad(n * TREAD), degToRad(n * TREAD + degrees)];
  const plan = new THREE.Shape().absarc(0, 0, REACH, from, to).lineTo(0, 0);
  return extrude(plan, RISER).rotateX(-Math.PI / 2).translate(TOWER, n * RISER, 0);
}

/** Walks from the hills to the top of the stair, and returns whether the character arrived. */
export function showValleyWalk(): boolean {
  const geometries = [
    terrain(),
    bridge(),
    new THREE.CylinderGeometry(PILLAR, PILLAR, 6, 16).translate(TOWER, 3, 0),
    ...Array.from({ length: STEPS }, (_, n) => step(n, TREAD + 2)),
    step(STEPS, LANDING),
  ];
  const level = new THREE.Group().add(...geometries.map((geometry) => new THREE.Mesh(geometry)));
  const angle = degToRad(STEPS * TREAD + LANDING / 2), middle = (PILLAR + REACH) / 2, lift = 0.3;
  console.log("A walk over hills and a bridge, and up a winding stair");
  return showModelWalk(level, "The generated level", {
    from: new THREE.Vector3(-18, heightAt(-18, 9) + lift, 9),
    to: new THREE.Vector3(
      TOWER + middle * Math.cos(angle),
      (STEPS + 1) * RISER + lift,
      -middle * Math.sin(angle),
    ),
  });
}
