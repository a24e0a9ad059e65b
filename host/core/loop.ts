import { between, integer } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import { Phase, Subscriptions, WorldState } from "../kernel/generated/layout.js";
import { f64, i32, kernel } from "../kernel/instance.js";
import { deref } from "../kernel/rows.js";
import { restoreSnapshot, type SnapshotHandle, takeSnapshot } from "../snapshots/snapshot.js";
import type { Core } from "./core.js";

/** In seconds. A longer frame, as after a pause in the debugger, is cut to this. */
const LONGEST_FRAME = 0.25;
/** In steps: due = floor(accumulator + ROUNDING), so that frames which sum to 0.9999999 steps make one. */
const ROUNDING = 1e-6;
const MOST_STEPS = 2 ** 31 - 1;

const PHASE_NAMES = Array.from({ length: Phase.Count }, (_, phase) =>
  Phase[phase].replace(/^./, (first) => first.toLowerCase()),
);

/** The fixed-step loop. */
export class Loop {
  timeScale = 1;
  readonly #core: Core;
  /** The time that has not been stepped yet, in steps. */
  #accumulator = 0;
  #running = false;
  #profiling = false;
  #phaseMs: Float64Array | null = null;
  #previewed: SnapshotHandle | undefined;

  constructor(core: Core) {
    this.#core = core;
  }

  /** For the calls that cannot be made from a listener, or from a preview. */
  requireIdle(call: string): void {
    this.#core.forQuery();
    if (this.#running) throw new PhysicsError("busy", `${call} cannot be called while the world is stepping`);
  }

  get profiling(): boolean {
    return this.#profiling;
  }

  set profiling(on: boolean) {
    this.#core.forQuery();
    this.#profiling = on;
    this.#phaseMs = null;
    i32[deref(this.#core.world + WorldState.subscriptions) + Subscriptions.profile] = Number(on);
  }

  get phaseMs(): Record<string, number> {
    return Object.fromEntries(Array.from(this.#phaseMs ?? [], (ms, phase) => [PHASE_NAMES[phase], ms]));
  }

  /** Returns how many events the kernel has. */
  #stepKernel(): number {
    let events: number;
    // A contact filter may read a view in the middle of the step.
    this.#core.bodyChanges.addAll();
    try {
      events = this.#core.events.beginFilteredCall().step();
    } catch (error) {
      kernel.releaseWorkTables();
      throw error;
    } finally {
      this.#core.events.endFilteredCall();
      this.#core.bodyChanges.addAll();
    }
    this.#core.events.applyFeatureEvents(events);
    if (this.#profiling) {
      this.#phaseMs ??= new Float64Array(Phase.Count);
      for (let phase = 0; phase < Phase.Count; phase++)
        this.#phaseMs[phase] = f64[(kernel.phaseTimesAddress() >> 3) + phase];
    }
    return events;
  }

  #stepOnce(): void {
    const { events } = this.#core;
    this.#running = true;
    try {
      events.filters.stopAwaiting();
      events.beforeStep();
      events.afterStep(this.#stepKernel());
    } finally {
      this.#running = false;
    }
    events.rethrow();
  }

  step(count: number): void {
    if (typeof count === "number" && count > 0 && count % 1 > 0) {
      const advice = "step runs whole steps, and advance(seconds) takes a time";
      throw new PhysicsError("invalid-argument", `count must be a whole number, but got ${count}: ${advice}`);
    }
    integer(count, "count", 0, MOST_STEPS);
    this.requireIdle("step");
    if (count) this.#core.alpha = 1;
    for (let i = 0; i < count; i++) this.#stepOnce();
  }

  advance(seconds: number): number {
    between(seconds, "seconds", 0, 1e30);
    this.requireIdle("advance");
    this.#accumulator += Math.min(seconds, LONGEST_FRAME) * this.timeScale * this.#core.config.stepRate;
    const due = Math.floor(this.#accumulator + ROUNDING);
    this.#accumulator -= due;
    this.#core.alpha = Math.max(this.#accumulator, 0);
    for (let i = 0; i < due; i++) this.#stepOnce();
    return due;
  }

  preview(steps: number, observe: (step: number) => void): void {
    const core = this.#core;
    const [wasRunning, alpha] = [this.#running, core.alpha];
    // A preview inside this one finds no spare snapshot, and takes its own.
    const before = takeSnapshot(core, this.#previewed);
    this.#previewed = undefined;
    this.#running = true;
    core.alpha = 1;
    core.events.filters.stopAwaiting();
    try {
      for (let step = 1; step <= steps; step++) {
        this.#stepKernel();
        core.events.rethrowFromFilters();
        observe(step);
      }
    } finally {
      restoreSnapshot(core, before);
      this.#previewed = before;
      this.#running = wasRunning;
      core.alpha = alpha;
    }
  }
}
