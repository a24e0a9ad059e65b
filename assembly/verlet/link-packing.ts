/** Packs links into blocks of four with no point twice, by graph colouring. */

import { Colouring } from "../constraints/colouring";
import { List, NONE } from "../memory/table";
import { BlockLayout, LinkBlock } from "../state/soft";
import { clearLink, writeLink } from "./link-lanes";
import { SoftView } from "./view";

/** A link or a coarse link, before it is packed into a block. */
@unmanaged
export class UnpackedLink {
  a: i32;
  b: i32;
  restLength: f32;
  stiffness: f32;
}

/** Returns how many blocks the links need. */
export function colourLinks(links: List<UnpackedLink>, pointCount: i32, out: Colouring): i32 {
  // A colouring keeps slot 0 for what cannot move.
  out.begin(1, links.count, pointCount + 1);
  for (let i = 0; i < links.count; i++) out.add(i, 0, links[i].a + 1, links[i].b + 1);
  out.finish(NONE);
  return out.lanes.count >> 2;
}

/** Writes coloured links to a soft body's blocks, from `firstBlock` on. */
export function packLinks(soft: SoftView, firstBlock: i32, links: List<UnpackedLink>, colouring: Colouring): void {
  for (let i = 0; i < colouring.lanes.count; i++) {
    const lane = firstBlock * 4 + i;
    const number = colouring.lanes[i];
    if (number === NONE) {
      clearLink(soft, lane);
    } else {
      const link = links[number];
      writeLink(soft, lane, number, link.a, link.b, link.restLength, link.stiffness);
    }
  }
}

/** Whether lanes = first + offsets. @inline */
function matches(lanes: v128, first: i32, offsets: v128): bool {
  return !v128.any_true(v128.xor(i32x4.sub(lanes, offsets), i32x4.splat(first)));
}

export function blockLayoutOf(block: LinkBlock): BlockLayout {
  const a = block.a.lane0;
  if (matches(block.pointsA, a, i32x4(0, 1, 2, 3)) && matches(block.pointsB, block.b.lane0, i32x4(0, 1, 2, 3)))
    return BlockLayout.TwoRuns;
  const isInterleaved = matches(block.pointsA, a, i32x4(0, 2, 4, 6)) && matches(block.pointsB, a, i32x4(1, 3, 5, 7));
  return isInterleaved ? BlockLayout.Interleaved : BlockLayout.Scattered;
}
