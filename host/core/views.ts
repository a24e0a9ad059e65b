import { KernelCopy } from "../kernel/copy.js";
import { BodyView } from "../kernel/generated/layout.js";
import { f32, i32, kernel } from "../kernel/instance.js";
import { deref } from "../kernel/rows.js";
import type { Poses, Velocities } from "../types/world.js";
import type { Core } from "./core.js";

/** Has the kernel fill its `BodyView` for a run of bodies, and returns the address of that. */
type Fill = (first: number, count: number, alpha: number) => number;

/** Three numbers for each body. Between steps it follows edits row by row, so a loop may edit and read in turn. */
class ColumnView<Columns extends object> {
  readonly #core: Core;
  readonly #fill: Fill;
  readonly #names: readonly (keyof Columns)[];
  readonly #copies: readonly KernelCopy<Float32Array>[];
  #columns!: Columns;
  #epoch = -1;
  #changesSeen = 0;
  #alpha = 1;

  constructor(core: Core, fill: Fill, names: readonly (keyof Columns)[]) {
    this.#core = core;
    this.#fill = fill;
    this.#names = names;
    this.#copies = names.map(() => new KernelCopy<Float32Array>(Float32Array));
  }

  read(alpha: number): Columns {
    this.#core.forRead();
    const changes = this.#core.bodyChanges;
    const { count } = this.#core.bodies.rows;
    if (!this.#columns || this.#copies[0].items.length !== count) this.#resize(count);
    if (this.#epoch !== changes.epoch || this.#alpha !== alpha) this.#copyAll(count, alpha);
    else for (let i = this.#changesSeen; i < changes.count; i++) this.#copyRow(changes.rows[i], alpha);
    this.#epoch = changes.epoch;
    this.#changesSeen = changes.count;
    this.#alpha = alpha;
    changes.hasReader = true;
    return this.#columns;
  }

  #copyAll(count: number, alpha: number): void {
    const columns = (this.#fill(0, count, alpha) >> 2) + BodyView.x;
    for (let i = 0; i < this.#copies.length; i++) this.#copies[i].fill(i32[columns + i], count);
  }

  #copyRow(row: number, alpha: number): void {
    const columns = (this.#fill(row, 1, alpha) >> 2) + BodyView.x;
    for (let i = 0; i < this.#copies.length; i++) this.#copies[i].items[row] = f32[deref(columns + i)];
  }

  /** Apart from `read`, which its closure would make allocate on every call. */
  #resize(count: number): void {
    for (const copy of this.#copies) copy.resize(count);
    const arrays = this.#names.map((name, i) => [name, this.#copies[i].items]);
    this.#columns = Object.freeze(Object.fromEntries(arrays));
  }
}

const fillPoses: Fill = (first, count, alpha) => kernel.viewPoses(first, count, alpha);
const fillVelocities: Fill = (first, count) => kernel.viewVelocities(first, count);

export class Views {
  readonly #core: Core;
  readonly #poses: ColumnView<Poses>;
  readonly #renderPoses: ColumnView<Poses>;
  readonly #velocities: ColumnView<Velocities>;

  constructor(core: Core) {
    this.#core = core;
    this.#poses = new ColumnView(core, fillPoses, ["x", "y", "angle"]);
    this.#renderPoses = new ColumnView(core, fillPoses, ["x", "y", "angle"]);
    this.#velocities = new ColumnView(core, fillVelocities, ["vx", "vy", "angularVelocity"]);
  }

  get poses(): Poses {
    return this.#poses.read(1);
  }

  get renderPoses(): Poses {
    return this.#renderPoses.read(this.#core.alpha);
  }

  get velocities(): Velocities {
    return this.#velocities.read(1);
  }
}
