// The time and memory of importScene at 200,000 and 2,000,000 triangles. An import runs once, cold,
// and a process's peak of memory never falls, so each one gets a process of its own:
// `deno task bench bench/import_bench.ts` prints a line for each.

import process from "node:process";
import { importScene } from "../engine/import/mod.ts";
import { arch, group, mesh, room, stairs, terrain, THREE } from "../tests/engine/import/scenes.ts";
import { trianglesOf } from "../tests/support/levels.ts";
import { liveBytes } from "./support/memory.ts";

/** Rooms of about 5,000 triangles each, with an arch, stairs, pillars and a sculpture. */
function gallery(triangles: number): THREE.Object3D {
  return group(
    "gallery",
    ...Array.from({ length: triangles / 5000 }, (_, i) => {
      // No two rooms share a geometry, so nothing is built once and then shared.
      const hall = group(
        `hall ${i}`,
        room(),
        mesh(arch(), "arch", [0, 0, 7]),
        mesh(stairs(8, 0.17, 0.28), "stairs", [-3, 0, -4]),
        mesh(new THREE.TorusKnotGeometry(0.5, 0.15, 138, 16), "sculpture", [0, 1.2, 0]),
        ...[-3, 3].map((x) =>
          mesh(new THREE.CylinderGeometry(0.3, 0.3, 3, 40), "pillar", [x, 1.5, 3])
        ),
      );
      hall.position.set(12 * (i % 8), 0, 14 * Math.floor(i / 8));
      return hall;
    }),
  );
}

const SCENES: Record<string, (triangles: number) => THREE.Object3D> = {
  "gallery": gallery,
  "gallery merged into one mesh": (triangles) => {
    const position = new THREE.BufferAttribute(
      Float32Array.from(trianglesOf(gallery(triangles))),
      3,
    );
    return mesh(new THREE.BufferGeometry().setAttribute("position", position));
  },
  "terrain": (triangles) => {
    const squares = Math.round(Math.sqrt(triangles / 2));
    return mesh(terrain(squares / 2, squares));
  },
};

/** The most memory that this process has held. On Linux, `maxRSS` starts at the parent's. */
function peakBytes(): number {
  if (Deno.build.os !== "linux") return 1024 * process.resourceUsage().maxRSS;
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync("/proc/self/status"))![1]);
}

function describeImport(name: string, triangles: number): string {
  const scene = SCENES[name](triangles), held = liveBytes(), resident = Deno.memoryUsage().rss;
  scene.name = name;
  const start = performance.now(), { obstacles, report } = importScene(scene);
  const seconds = (performance.now() - start) / 1000;
  const peak = peakBytes() - resident, kept = liveBytes() - held;
  return `${scene.name}, ${report.triangles} triangles: ${obstacles.length} obstacles in ` +
    `${seconds.toFixed(2)} s, ${(peak / 1e6).toFixed(0)} MB more at the peak, ` +
    `${(kept / 1e6).toFixed(1)} MB kept`;
}

async function printInNewProcess(name: string, triangles: number): Promise<void> {
  const flags = ["--allow-all", "--v8-flags=--expose-gc"];
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["run", ...flags, import.meta.filename!, "--alone", name, String(triangles)],
  }).spawn().status;
  if (!success) throw new Error(`The import of ${name} failed`);
}

if (Deno.args[0] === "--alone") console.log(describeImport(Deno.args[1], Number(Deno.args[2])));
else {
  for (const name of Object.keys(SCENES)) {
    for (const triangles of [200_000, 2_000_000]) await printInNewProcess(name, triangles);
  }
}
