import { Bounds, maxX, maxY, minX, minY, NO_BOUNDS, unionOfFour } from "../math/bounds";
import { both, Mask, Wide, wide, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { LayerSet, layerSet, layersOf, masksOf } from "./layers";

export const FAN_OUT: i32 = 4;

/** Four children, with their bounds side by side, so that one vector test covers them. Unused lanes overlap nothing. */
@unmanaged
export class TreeNode {
  minX: Wide;
  minY: Wide;
  maxX: Wide;
  maxY: Wide;
  /** A node's row, or the complement of an item's id. */
  childLanes: v128;
  /** Each child's `LayerSet`. */
  layers: v128;
  masks: v128;
  count: i32;
  /** The parent's row times four, plus this node's lane in it. */
  place: i32;
  padding: u64;

  @inline get children(): Column<i32> {
    return changetype<Column<i32>>(changetype<usize>(this) + offsetof<TreeNode>("childLanes"));
  }

  @inline private get sides(): Column<f32> {
    const isInOrder =
      offsetof<TreeNode>("minY") === 16 && offsetof<TreeNode>("maxX") === 32 && offsetof<TreeNode>("maxY") === 48;
    if (!isInOrder) ERROR("the sides must come first, in the order of `Bounds`");
    return changetype<Column<f32>>(this);
  }

  clear(): void {
    this.minX = this.minY = wide(Infinity);
    this.maxX = this.maxY = wide(-Infinity);
    this.layers = this.masks = ZERO;
    this.count = 0;
  }

  @inline boundsAt(lane: i32): Bounds {
    const sides = this.sides;
    return f32x4(sides[lane], sides[lane + 4], sides[lane + 8], sides[lane + 12]);
  }

  @inline setBounds(lane: i32, bounds: Bounds): void {
    const sides = this.sides;
    sides[lane] = minX(bounds);
    sides[lane + 4] = minY(bounds);
    sides[lane + 8] = maxX(bounds);
    sides[lane + 12] = maxY(bounds);
  }

  @inline private get layerLanes(): Column<u32> {
    if (offsetof<TreeNode>("masks") !== offsetof<TreeNode>("layers") + 16) ERROR("the masks must follow the layers");
    return changetype<Column<u32>>(changetype<usize>(this) + offsetof<TreeNode>("layers"));
  }

  @inline layerSetAt(lane: i32): LayerSet {
    return layerSet(this.layerLanes[lane], this.layerLanes[lane + 4]);
  }

  @inline setLayerSet(lane: i32, set: LayerSet): void {
    this.layerLanes[lane] = layersOf(set);
    this.layerLanes[lane + 4] = masksOf(set);
  }

  /** The children that are on none of the layers of a mask, which is in every lane. */
  @inline outside(mask: v128): Mask {
    return i32x4.eq(both(this.layers, mask), ZERO);
  }

  dropLast(): void {
    this.setBounds(--this.count, NO_BOUNDS);
    this.setLayerSet(this.count, 0);
  }

  get layerSet(): LayerSet {
    return this.layerSetAt(0) | this.layerSetAt(1) | this.layerSetAt(2) | this.layerSetAt(3);
  }

  get bounds(): Bounds {
    return unionOfFour(this.minX, this.minY, this.maxX, this.maxY);
  }
}

/** A child on its way to a node. */
@unmanaged
export class TreeEntry {
  bounds: Bounds;
  child: i32;
  /** Where it lies along the axis that is being split. */
  position: f32;
  layerSet: LayerSet;

  @inline set(child: i32, bounds: Bounds, layerSet: LayerSet): void {
    this.child = child;
    this.bounds = bounds;
    this.layerSet = layerSet;
  }

  setToLane(node: TreeNode, lane: i32): void {
    this.set(node.children[lane], node.boundsAt(lane), node.layerSetAt(lane));
  }

  /** Twice its centre's coordinate. */
  @inline positionAlong(alongX: bool): f32 {
    const bounds = this.bounds;
    return alongX ? minX(bounds) + maxX(bounds) : minY(bounds) + maxY(bounds);
  }
}
