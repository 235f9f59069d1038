// Every replay, with the hash that it must give. A commit that changes a hash says which corrected
// result changed it. The replays run on any JavaScript engine, and `test:package` runs them on four.

import { continueEngineBytes } from "./engine_bytes.ts";
import { replayHorde } from "./horde.ts";
import { replayMeshPlans } from "./mesh_paths.ts";
import { replayMeshes } from "./meshes.ts";
import { replayPlatformer } from "./platformer.ts";
import { continuePlatformerBytes } from "./platformer_bytes.ts";
import { HASH_WITHOUT_BODIES, resumeSceneWithoutBodies } from "./saved_scenes.ts";
import {
  replayController,
  replayFlatPlans,
  replayLayeredPlans,
  replayTilePlans,
} from "./upright.ts";

export const REPLAYS: Record<string, [replay: () => string | number, hash: string | number]> = {
  "the 3D controller": [replayController, "84000:90f81191"],
  "characters on meshes": [replayMeshes, "44400:8a08b3db"],
  "paths on flat ground": [replayFlatPlans, "825:cba52aae"],
  "paths among steps and ramps": [replayLayeredPlans, "486:f10af23d"],
  "paths on meshes": [replayMeshPlans, "684:e1abe205"],
  "paths on tiles": [replayTilePlans, "1170:d545a4fa"],
  "the ECS without bodies": [replayHorde, "27801:13a2bd8e"],
  "the platformer": [replayPlatformer, 967826087],
  "the platformer, from bytes": [continuePlatformerBytes, "59676ce86f627e74:fa5e4d60b27c482c"],
  "the 3D engine, from bytes": [continueEngineBytes, "7140:46dbdada:710eb5122e9479a5"],
  "the ECS, from bytes": [resumeSceneWithoutBodies, HASH_WITHOUT_BODIES],
};
