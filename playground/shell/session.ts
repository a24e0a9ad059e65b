/** One running demo, with its past. */
import type { Snapshot } from "thud2d";
import type { Game } from "./demo.js";
import { type Grip, gripAt } from "./grip.js";
import type { Input } from "./input.js";

const MOST_MOMENTS = 600;
const MOST_BYTES = 128e6;
/** On a machine that cannot keep up, the game slows down and the page stays responsive. */
const LONGEST_FRAME = 1 / 20;

interface Moment {
  snapshot: Snapshot;
  /** Its joint or pin is in the snapshot, so someone has to let go of it after a rewind. */
  grip: Grip | null;
}

export class Session {
  readonly game: Game;
  paused = false;
  /** The sum of each phase's milliseconds, and how many steps that covers, since `takeTimes`. */
  #times = { steps: 0, phaseMs: {} as Record<string, number> };
  readonly #moments: Moment[] = [];
  #position = -1;
  #grip: Grip | null = null;

  constructor(game: Game, input: Input) {
    const { world, draggable } = game;
    this.game = game;
    world.profile = true;
    world.on("beforeStep", () => {
      // Playing on from the past makes a new future.
      this.#moments.length = this.#position + 1;
      if (draggable) this.#drag(input);
    });
    world.on("afterStep", () => {
      input.endStep();
      this.#times.steps++;
      for (const [phase, ms] of Object.entries(world.stats.phaseMs)) {
        this.#times.phaseMs[phase] = (this.#times.phaseMs[phase] ?? 0) + ms;
      }
    });
    this.#remember();
  }

  /** The moment that the world is at or just past, and the newest one. */
  get timeline(): { position: number; last: number } {
    return { position: this.#position, last: this.#moments.length - 1 };
  }

  advance(seconds: number): void {
    if (this.paused) return;
    const { world, snapshotSteps = 2 } = this.game;
    world.advance(Math.min(seconds, LONGEST_FRAME));
    if (world.stepCount >= this.#moments[this.#position].snapshot.stepCount + snapshotSteps) this.#remember();
  }

  step(): void {
    this.paused = true;
    this.game.world.step();
    this.#remember();
  }

  seek(position: number): void {
    const { world } = this.game;
    this.paused = true;
    this.#position = Math.min(position, this.#moments.length - 1);
    world.restore(this.#moments[this.#position].snapshot);
    world.alpha = 1;
    this.#grip = this.#moments[this.#position].grip;
  }

  /** Each phase's mean since the last call, or null if there has been no step. */
  takeTimes(): [phase: string, ms: number][] | null {
    const { steps, phaseMs } = this.#times;
    this.#times = { steps: 0, phaseMs: {} };
    return steps ? Object.entries(phaseMs).map(([phase, ms]) => [phase, ms / steps]) : null;
  }

  dispose(): void {
    this.game.dispose?.();
    this.game.world.dispose();
  }

  #remember(): void {
    const moments = this.#moments;
    const bytes = moments.length * (moments.at(-1)?.snapshot.byteLength ?? 0);
    const oldest = moments.length >= MOST_MOMENTS || bytes > MOST_BYTES ? moments.shift() : undefined;
    this.#position = moments.push({ snapshot: this.game.world.snapshot(oldest?.snapshot), grip: this.#grip }) - 1;
  }

  #drag(input: Input): void {
    if (input.pressed("Pointer") || !input.held("Pointer")) {
      this.#grip?.release();
      this.#grip = input.held("Pointer") ? gripAt(this.game.world, input.pressedAt) : null;
    }
    this.#grip?.moveTo(input.pointer);
  }
}
