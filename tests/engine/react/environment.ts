// Import this first. React reads `process.env` as it loads, which plain `deno test` does not permit,
// so there it gets an empty one.

import process from "node:process";
import { may } from "../../support/data.ts";

if (!may("env")) Object.defineProperty(process, "env", { value: {} });
