// Prints the hash of every replay, on whichever JavaScript engine runs it.

import { REPLAYS } from "../replay/replays.ts";

const hashes = Object.values(REPLAYS).map(([replay]) => replay()).join(" ");
console.log(hashes);
if (typeof document !== "undefined") document.title = hashes;
