// `deno task start [file.map]`: runs each of the three jobs on a built-in level, or walks a long
// route on a Moving AI map. Exits with 1 if something does not hold, and with 2 for a bad file.

import { type GridMap, parseMap } from "./moving_ai.ts";
import { showBuiltInWalk, showMapWalk } from "./start/walk.ts";

function readMap(path: string): GridMap {
  try {
    return parseMap(Deno.readTextFileSync(path), path);
  } catch (error) {
    const { NotFound, IsADirectory } = Deno.errors, { message } = error as Error;
    if (error instanceof NotFound) console.error(`There is no file ${path}`);
    else if (error instanceof IsADirectory) console.error(`${path} is a folder, not a .map file`);
    else console.error(error instanceof SyntaxError ? message : `Cannot read ${path}: ${message}`);
    Deno.exit(2);
  }
}

if (Deno.args.length > 1) {
  console.error("Give at most one file: deno task start [file.map]");
  Deno.exit(2);
}
if (Deno.args.length === 1) {
  // `deno task` runs in the project's folder, but the path is the caller's.
  Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
  Deno.exit(showMapWalk(readMap(Deno.args[0]), Deno.args[0]) ? 0 : 1);
}

const { showPlatformer } = await import("./start/platformer.ts");
const { showEcs } = await import("./start/ecs.ts");
const outcomes = [showBuiltInWalk, showPlatformer, showEcs].map((show, i) => {
  if (i > 0) console.log();
  return show();
});
Deno.exit(outcomes.every(Boolean) ? 0 : 1);
