/** Which parts a soft body collides with: solid ones on its layers, but for those of bodies that it is attached to. */

import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { SoftView } from "./view";

@unmanaged
export class SoftCollisionFilter {
  /** By body: `stamp`, if the soft body is attached to it. A new stamp clears them all. */
  private stamps: List<f64> = new List<f64>();
  private stamp: f64;
  private layer: u32;
  private mask: u32;

  setFor(soft: SoftView): void {
    const stamps = this.stamps;
    this.layer = soft.state.layer;
    this.mask = soft.state.mask;
    this.stamp++;
    for (let point = soft.state.firstHeld; point !== NONE; point = soft.attachment[point].nextHeld) {
      const body = soft.attachment[point].body;
      // A rope that is tied to a wall must still land on the floor of the same map.
      if (!soft.isAttached(point) || world.bodies.has(body, BodyFlag.Tilemap)) continue;
      if (stamps.count <= body) stamps.extend(body + 1 - stamps.count);
      stamps[body] = this.stamp;
    }
  }

  accepts(part: i32): bool {
    const filter = world.parts.filter[part];
    if (!(filter.mask & this.layer) || !(filter.layer & this.mask) || filter.has(PartFlag.Sensor)) return false;
    return filter.body >= this.stamps.count || this.stamps[filter.body] !== this.stamp;
  }
}
