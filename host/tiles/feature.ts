import type { Feature } from "../core/feature.js";
import { describeTilemap } from "./describe.js";
import { addTilemap, reorderTiles, tilemapSchema } from "./load.js";
import { TILEMAPS, type TilemapHandle } from "./tilemap.js";

export const tilemapFeature: Feature<TilemapHandle> = {
  table: TILEMAPS,
  scene: {
    key: "tilemaps",
    ownsBody: true,
    describe: describeTilemap,
    add: addTilemap,
    schema: tilemapSchema,
    // The order of a palette numbers the values in the saved cells.
    exact: { key: "palettes", save: ({ traits }) => traits.palette.names, resume: reorderTiles },
  },
};
