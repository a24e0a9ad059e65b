/** A tile layer's cells, from any encoding. An infinite map's chunks are pasted into whole grids. */

import { integer, oneOf } from "../../input/check.js";
import { PhysicsError } from "../../input/error.js";
import { type Fields, inside, records } from "../errors.js";
import { cellCount, cellsFromList, MAX_SIDE, side } from "../grid.js";
import { cleanId } from "../tiles.js";
import { unpack } from "./inflate.js";

/** In tiles. */
interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}
export type Grid = Area & { tiles: Uint32Array };

/** Compressed and sparse data take far more memory than file, so each map has this many cells to spend: 1 GB. */
const MAX_CELLS = 2 ** 28;
/** Up to here, chunks share one grid however much empty space lies between them. */
const ROOMY = 2 ** 22;

export class CellReader {
  #spent = 0;

  /** One grid, unless the chunks of an infinite map lie far apart. */
  grids(layer: Fields, { infinite }: { infinite: boolean }): Grid[] {
    if (layer.encoding) oneOf(layer.encoding, "encoding", ["csv", "base64"]);
    const hasData =
      typeof layer.data === "string" ? layer.data !== "" : Array.isArray(layer.data) && layer.data.length > 0;
    if (layer.chunks === undefined && (hasData || !infinite)) return [this.#decode({ ...layer, x: 0, y: 0 }, layer)];
    const chunks = records(layer.chunks, "chunks").map((chunk, i) =>
      inside(`chunks[${i}]`, () => this.#decode(chunk, layer)),
    );
    return cluster(chunks).map((group) => this.#paste(group));
  }

  #spend({ width, height }: Area): number {
    this.#spent += cellCount(width, height);
    if (this.#spent > MAX_CELLS) throw new PhysicsError("limit", `the map has more than ${MAX_CELLS} cells in all`);
    return width * height;
  }

  #decode(part: Fields, layer: Fields): Grid {
    const [x, y] = ["x", "y"].map((name) => integer(part[name], name, -1e7, 1e7));
    const area = { x, y, width: side(part.width, "width"), height: side(part.height, "height") };
    const count = this.#spend(area);
    const tiles =
      typeof part.data === "string"
        ? littleEndian(unpack(part.data, layer.compression, 4 * count))
        : cellsFromList(part.data, "data", count);
    for (let i = 0; i < count; i++) tiles[i] = cleanId(tiles[i]);
    return { ...area, tiles };
  }

  #paste(chunks: Grid[]): Grid {
    const area = around(chunks);
    const tiles = new Uint32Array(this.#spend(area));
    for (const { x, y, width, height, tiles: source } of chunks) {
      for (let row = 0; width > 0 && row < height; row++) {
        tiles.set(source.subarray(row * width, (row + 1) * width), (y - area.y + row) * area.width + x - area.x);
      }
    }
    return { ...area, tiles };
  }
}

function littleEndian(bytes: Uint8Array): Uint32Array {
  const view = new DataView(bytes.buffer);
  const words = new Uint32Array(bytes.buffer);
  for (let i = 0; i < words.length; i++) words[i] = view.getUint32(4 * i, true);
  return words;
}

function around(areas: Area[]): Area {
  return areas.reduce((a, b) => {
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    return {
      x,
      y,
      width: Math.max(a.x + a.width, b.x + b.width) - x,
      height: Math.max(a.y + a.height, b.y + b.height) - y,
    };
  }, areas[0] ?? { x: 0, y: 0, width: 0, height: 0 });
}

/** Divides chunks that span too much, but only along empty strips, so that no seam runs through the ground. */
function cluster(chunks: Grid[]): Grid[][] {
  const { width, height } = around(chunks);
  if (width * height <= ROOMY && Math.max(width, height) <= MAX_SIDE) return [chunks];
  const parts = [strips(chunks, "x", "width"), strips(chunks, "y", "height")].find((parts) => parts.length > 1);
  return parts ? parts.flatMap(cluster) : [chunks];
}

function strips(chunks: Grid[], start: "x" | "y", size: "width" | "height"): Grid[][] {
  const parts: Grid[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const chunk of [...chunks].sort((a, b) => a[start] - b[start])) {
    if (chunk[start] > end) parts.push([]);
    parts[parts.length - 1].push(chunk);
    end = Math.max(end, chunk[start] + chunk[size]);
  }
  return parts;
}
