import type { Layer } from "../types/common.js";
import { list, record, text } from "./check.js";
import { invalid, PhysicsError } from "./error.js";

export const LAYER_COUNT = 32;
const EVERY_LAYER = -1;

/** A world's table of who collides with whom. A mask has one bit a layer. */
export class Layers {
  /** The table as it was given, for saving. */
  readonly table: Readonly<Record<string, readonly string[]>> | undefined;
  readonly #names: string[] = ["default"];
  /** A number that the table does not name has no row in it, and so meets whatever accepts it. */
  readonly #rows: number[] = new Array(LAYER_COUNT).fill(EVERY_LAYER);

  constructor(table: unknown) {
    if (table === undefined) return;
    const entries = Object.entries(record(table, "layers")).map(([name, others]): [string, string[]] => [
      name,
      Array.from(list(others, `layers.${name}`), (other, i) => text(other, `layers.${name}[${i}]`)),
    ]);
    this.table = Object.fromEntries(entries);
    for (const name of entries.flat(2)) this.#declare(name);

    const defaultHasRow = entries.some(([name]) => name === "default");
    this.#rows.fill(defaultHasRow ? 0 : 1, defaultHasRow ? 0 : 1, this.#names.length);
    for (const [name, others] of entries) {
      for (const other of others) {
        const [a, b] = [this.#names.indexOf(name), this.#names.indexOf(other)];
        this.#rows[a] |= 1 << b;
        this.#rows[b] |= 1 << a;
      }
    }
  }

  #declare(name: string): void {
    if (this.#names.includes(name)) return;
    if (this.#names.length === LAYER_COUNT) {
      throw new PhysicsError("limit", `layers has more than 31 names besides "default": "${name}" does not fit`);
    }
    this.#names.push(name);
  }

  numberOf(layer: unknown, name: string): number {
    const number = typeof layer === "string" ? this.#names.indexOf(layer) : layer;
    if (typeof number === "number" && Number.isInteger(number) && number >= 0 && number < LAYER_COUNT) return number;
    throw invalid(name, `a number from 0 to 31, or one of ${this.#names.map((each) => `"${each}"`).join(", ")}`, layer);
  }

  maskOf(layers: unknown, name: string): number {
    let mask = 0;
    for (const layer of list(layers, name)) mask |= 1 << this.numberOf(layer, name);
    return mask;
  }

  /** The layers that a layer meets. */
  rowOf(number: number): number {
    return this.#rows[number];
  }

  nameOf(number: number): Layer {
    return this.#names[number] ?? number;
  }

  listOf(mask: number): Layer[] {
    return this.#rows.flatMap((_, number) => (mask & (1 << number) ? [this.nameOf(number)] : []));
  }
}
