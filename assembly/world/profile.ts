import { Column } from "../memory/column";
import { now } from "../memory/host";
import { world } from "../state/world";

export enum Phase {
  Characters,
  BroadPhase,
  NarrowPhase,
  Prepare,
  Solve,
  Integrate,
  Sweeps,
  SoftBodies,
  Events,
  Sleep,
  Count,
}

const milliseconds = changetype<Column<f64>>(memory.data(Phase.Count * 8, 8));
let phaseStart: f64 = 0;

export function startPhases(): void {
  if (!world.subscriptions.profile) return;
  milliseconds.fill(Phase.Count, 0);
  phaseStart = now();
}

export function endPhase(phase: Phase): void {
  if (!world.subscriptions.profile) return;
  const end = now();
  milliseconds[phase] += end - phaseStart;
  phaseStart = end;
}

/** Of the last step that was profiled. */
export function phaseTimesAddress(): usize {
  return changetype<usize>(milliseconds);
}
