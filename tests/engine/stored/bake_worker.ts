// Bakes a level off the main thread, as a game's loading screen would.

import { saveLevel } from "../../../engine/mod.ts";
import { preparedYard } from "./yard.ts";

const bytes = saveLevel(preparedYard());
(self as unknown as Worker).postMessage(bytes.buffer, [bytes.buffer]);
