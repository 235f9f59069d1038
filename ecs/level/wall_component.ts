import { type ComponentType, defineComponent } from "../kernel/component.ts";

/** Marks a wall that `addTileMap` made. `map` tells the maps of one scene apart. */
export const TileWallComponent: ComponentType<{ map: number }> = defineComponent(
  "TileWallComponent",
  { map: 0 },
);
