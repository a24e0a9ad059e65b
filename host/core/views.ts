import { KernelCopy } from "../kernel/copy.js";
import { Bodies } from "../kernel/generated/layout.js";
import type { Poses, Velocities } from "../types/world.js";
import type { Core } from "./core.js";

/** Copies of three of the kernel's columns. */
class ColumnView<Columns extends object> {
  readonly #core: Core;
  readonly #names: readonly (keyof Columns)[];
  readonly #first: Bodies;
  readonly #copies: readonly KernelCopy<Float32Array>[];
  columns!: Columns;
  #edits = -1;
  #alpha = 1;

  constructor(core: Core, first: Bodies, names: readonly (keyof Columns)[]) {
    this.#core = core;
    this.#first = first;
    this.#names = names;
    this.#copies = names.map(() => new KernelCopy<Float32Array>(Float32Array));
  }

  isStale(alpha: number): boolean {
    return this.#edits !== this.#core.edits || this.#alpha !== alpha;
  }

  /** Call it once the kernel has filled its columns. */
  refill(alpha: number): void {
    const { rows } = this.#core.bodies;
    const needsArrays = !this.columns || this.#copies[0].items.length !== rows.count;
    for (let i = 0; i < this.#copies.length; i++) this.#copies[i].fill(rows.word(this.#first + i, 0) * 4, rows.count);
    if (needsArrays) this.#nameArrays();
    this.#edits = this.#core.edits;
    this.#alpha = alpha;
  }

  /** Apart from `refill`, which its closure would make allocate on every call. */
  #nameArrays(): void {
    const arrays = this.#names.map((name, i) => [name, this.#copies[i].items]);
    this.columns = Object.freeze(Object.fromEntries(arrays));
  }
}

export class Views {
  readonly #core: Core;
  readonly #poses: ColumnView<Poses>;
  readonly #renderPoses: ColumnView<Poses>;
  readonly #velocities: ColumnView<Velocities>;

  constructor(core: Core) {
    this.#core = core;
    this.#poses = new ColumnView(core, Bodies.poseX, ["x", "y", "angle"]);
    this.#renderPoses = new ColumnView(core, Bodies.renderX, ["x", "y", "angle"]);
    this.#velocities = new ColumnView(core, Bodies.velocityX, ["vx", "vy", "angularVelocity"]);
  }

  get poses(): Poses {
    const kernel = this.#core.forRead();
    if (this.#poses.isStale(1)) {
      kernel.viewPoses();
      this.#poses.refill(1);
    }
    return this.#poses.columns;
  }

  get renderPoses(): Poses {
    const kernel = this.#core.forRead();
    if (this.#renderPoses.isStale(this.#core.alpha)) {
      kernel.viewRenderPoses(this.#core.alpha);
      this.#renderPoses.refill(this.#core.alpha);
    }
    return this.#renderPoses.columns;
  }

  get velocities(): Velocities {
    const kernel = this.#core.forRead();
    if (this.#velocities.isStale(1)) {
      kernel.viewVelocities();
      this.#velocities.refill(1);
    }
    return this.#velocities.columns;
  }
}
