// `deno task start [FILE]`: runs each of the three jobs on a built-in level, walks a long route
// through a 3D model or a Moving AI map, or plays a Tiled or LDtk level. Exits with 1 if something
// does not hold, and with 2 for a bad file or flag.

import { extname } from "node:path";
import { MODEL_EXTENSIONS } from "./models/load.ts";
import { parseMap } from "./moving_ai.ts";
import { showBuiltInWalk, showMapWalk } from "./start/walk.ts";

const USAGE = "deno task start [FILE.glb|.gltf|.obj [--scale N] | FILE.map | " +
  "FILE.tmx|.tmj|.world|.ldtk [--solid|--one-way|--ladder|--hazard NAME] [--start NAME|X,Y] " +
  "[--jump PX] [--air-jumps N] [--project FILE]]";

const LEVEL_EXTENSIONS = [".tmx", ".tmj", ".json", ".world", ".ldtk"];

/** Runs a file with the arguments that came with it, and returns whether all went well. */
type Runner = (path: string, args: string[]) => boolean | Promise<boolean>;

function walkMapFile(path: string, args: string[]): boolean {
  if (args.length > 0) throw new RangeError(`Unexpected "${args[0]}". Usage: ${USAGE}`);
  const map = parseMap(Deno.readTextFileSync(path), path);
  return showMapWalk(map, path);
}

/** The runner that a file's name calls for, if it does for any. */
function runnerFor(path: string): Runner | undefined {
  const extension = extname(path).toLowerCase();
  if (MODEL_EXTENSIONS.includes(extension)) {
    return async (...args) => (await import("./start/model_file.ts")).walkModelFile(...args);
  }
  if (LEVEL_EXTENSIONS.includes(extension)) {
    return async (...args) => (await import("./start/level_file.ts")).playLevelFile(...args);
  }
  return extension === ".map" ? walkMapFile : undefined;
}

/** One line for what a user can mend. Anything else is a fault of Sidle's, and keeps its stack. */
function explain(error: unknown, path: string): string {
  const { NotFound, IsADirectory, PermissionDenied } = Deno.errors;
  if (error instanceof NotFound) return `There is no file ${path}`;
  if (error instanceof IsADirectory) return `${path} is a folder, not a file`;
  if (error instanceof PermissionDenied) return `Cannot read ${path}: ${error.message}`;
  const { name, message, code = "" } = error as Error & { code?: string };
  if (code.startsWith("ERR_PARSE_ARGS")) return `${message.split(/\.\s/)[0]}. Usage: ${USAGE}`;
  const isRefusal = error instanceof SyntaxError || error instanceof RangeError ||
    name === "LevelError" || message.startsWith("Cannot import");
  if (!isRefusal) throw error;
  return runnerFor(path) ? message : `${message}. Usage: ${USAGE}`;
}

async function runFile(args: string[]): Promise<number> {
  const path = args.find(runnerFor) ?? args.find((arg) => !arg.startsWith("-"));
  if (path === undefined) {
    console.error(`Usage: ${USAGE}`);
    return 2;
  }
  // `deno task` runs in the project's folder, but the path is the caller's.
  Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
  try {
    const run = runnerFor(path) ?? walkMapFile;
    return await run(path, args.toSpliced(args.indexOf(path), 1)) ? 0 : 1;
  } catch (error) {
    console.error(explain(error, path));
    return 2;
  }
}

async function runBuiltIns(): Promise<number> {
  const { showValleyWalk } = await import("./start/valley.ts");
  const { showPlatformer } = await import("./start/platformer.ts");
  const { showEcs } = await import("./start/ecs.ts");
  const outcomes = [showBuiltInWalk, showValleyWalk, showPlatformer, showEcs].map((show, i) => {
    if (i > 0) console.log();
    return show();
  });
  return outcomes.every(Boolean) ? 0 : 1;
}

Deno.exit(await (Deno.args.length > 0 ? runFile(Deno.args) : runBuiltIns()));
