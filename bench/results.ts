/** How the result of a race is put into words. */
import { brief } from "./format.js";
import type { Result } from "./race.js";

export function describeQuality({ quality }: Result): string {
  const describe = ({ label, ours, theirs, ok }: Result["quality"][number]): string =>
    `${label} ${brief(ours)}${Number.isNaN(theirs) ? "" : ` (${brief(theirs)})`}${ok ? "" : " WORSE"}`;
  return quality.map(describe).join(", ");
}

export const isSound = ({ quality }: Result): boolean => quality.every(({ ok }) => ok);
