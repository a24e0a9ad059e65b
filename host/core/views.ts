import { Bodies } from "../kernel/generated/layout.js";
import { f32 } from "../kernel/instance.js";
import type { Poses, Velocities } from "../types/world.js";
import type { Core } from "./core.js";

/** Three of the kernel's columns as typed arrays. It makes new arrays only when the columns have moved or grown. */
class ColumnView<Columns extends object> {
  readonly #core: Core;
  readonly #names: readonly (keyof Columns)[];
  readonly #first: Bodies;
  #columns: Columns | undefined;
  #edits = -1;
  #alpha = 1;

  constructor(core: Core, first: Bodies, names: readonly (keyof Columns)[]) {
    this.#core = core;
    this.#first = first;
    this.#names = names;
  }

  /** Whether the kernel has to fill the columns again. */
  isStale(alpha: number): boolean {
    const stale = this.#edits !== this.#core.edits || this.#alpha !== alpha;
    this.#edits = this.#core.edits;
    this.#alpha = alpha;
    return stale;
  }

  get columns(): Columns {
    const { rows } = this.#core.bodies;
    const first = this.#columns?.[this.#names[0]] as Float32Array | undefined;
    if (
      first?.buffer !== f32.buffer ||
      first.length !== rows.count ||
      first.byteOffset !== rows.word(this.#first, 0) * 4
    ) {
      this.#remake();
    }
    return this.#columns as Columns;
  }

  /** Apart from `columns`, which its closure would make allocate on every call. */
  #remake(): void {
    const { rows } = this.#core.bodies;
    const arrays = this.#names.map((name, i) => [
      name,
      f32.subarray(rows.word(this.#first + i, 0), rows.word(this.#first + i, rows.count)),
    ]);
    this.#columns = Object.freeze(Object.fromEntries(arrays));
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
    const kernel = this.#core.peek();
    if (this.#poses.isStale(1)) kernel.viewPoses();
    return this.#poses.columns;
  }

  get renderPoses(): Poses {
    const kernel = this.#core.peek();
    if (this.#renderPoses.isStale(this.#core.alpha)) kernel.viewRenderPoses(this.#core.alpha);
    return this.#renderPoses.columns;
  }

  get velocities(): Velocities {
    const kernel = this.#core.peek();
    if (this.#velocities.isStale(1)) kernel.viewVelocities();
    return this.#velocities.columns;
  }
}
