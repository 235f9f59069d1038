// Prints the hash of every replay, on whichever JavaScript engine runs it.

import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { REPLAYS } from "../replay/replays.ts";
import { resumeSceneOnRapier } from "../replay/saved_scenes.ts";

await RAPIER.init();
const replayed = Object.values(REPLAYS).map(([replay]) => replay());
const hashes = [...replayed, resumeSceneOnRapier(RAPIER)].join(" ");
console.log(hashes);
if (typeof document !== "undefined") document.title = hashes;
