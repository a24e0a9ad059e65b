/**
 * What the hash and the tree know of collision filtering. Each item has a layer and a mask, and each group of items keeps
 * the union of theirs, so a search leaves out a whole group that it cannot meet. Callers test what remains exactly.
 */

export const ALL_LAYERS: u32 = <u32>-1;
/** The layer of a search that heeds no item's mask, such as a ray. */
export const NO_LAYER: u32 = 0;

/** Layers in the lower half and masks in the upper, so that `|` gives a union. */
export type LayerSet = u64;

export const MEETS_ALL: LayerSet = <u64>-1;

/** @inline */
export function layerSet(layers: u32, masks: u32): LayerSet {
  return <u64>layers | ((<u64>masks) << 32);
}

/** @inline */
export function layersOf(set: LayerSet): u32 {
  return <u32>set;
}

/** @inline */
export function masksOf(set: LayerSet): u32 {
  return <u32>(set >> 32);
}

/** Whether a searcher with this mask and layer may meet anything in a set. @inline */
export function mayMeet(set: LayerSet, mask: u32, layer: u32): bool {
  return (layersOf(set) & mask) !== 0 && (layer === NO_LAYER || (masksOf(set) & layer) !== 0);
}
