import { refuse, show } from "../../../core/check.ts";
import { Bridge } from "../bridge.ts";
import { EngineHandle, type RigidbodyEngine } from "../engine.ts";
import type { RapierApi } from "./api.ts";
import { RapierBodies } from "./bodies.ts";

/** `@dimforge/rapier2d-compat`, or its deterministic build, of version 0.20 or 0.21. */
export interface RapierModule {
  /** Its version, which it can tell only once it is initialised. */
  version(): string;
  /** Its class of worlds. */
  World: object;
}

const ACTION = "use Rapier";

/** Returns the version of a module that can run a scene. */
function checkModule(rapier: RapierModule): string {
  if (typeof rapier?.version !== "function" || typeof rapier.World !== "function") {
    refuse(ACTION, "the module", "@dimforge/rapier2d-compat", rapier, "Rapier");
  }
  if (!("Vector2" in rapier)) {
    throw new TypeError(`Cannot ${ACTION}: this is Rapier 3D; pass @dimforge/rapier2d-compat`);
  }
  let version: string;
  try {
    version = rapier.version();
  } catch (cause) {
    const remedy = "the module is not initialised; await RAPIER.init() first";
    throw new Error(`Cannot ${ACTION}: ${remedy}`, { cause });
  }
  const [major, minor] = version.split(".").map(Number);
  if (major > 0 || minor >= 20) return version;
  // Before that it sweeps no body unless asked to, and its motors have no greatest force.
  throw new RangeError(
    `Cannot ${ACTION}: its version must be 0.20 or later, received ${show(version)}`,
  );
}

/**
 * Makes Rapier 2D an engine for `createScene` or `standardSystems`. Call `RAPIER.init()` first, and
 * `dispose()` on each scene when it is done with, to free its WebAssembly memory.
 */
export function rapierEngine(rapier: RapierModule): RigidbodyEngine {
  const version = checkModule(rapier), api = rapier as RapierApi;
  return new EngineHandle(
    `Rapier ${version}`,
    (registry, gravity) => new Bridge(registry, (host) => new RapierBodies(api, host, gravity)),
  );
}
