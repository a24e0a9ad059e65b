import { f32 } from "./instance.js";

type Numbers = Float32Array | Uint32Array;

interface NumbersType<Items extends Numbers> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Items;
}

/**
 * A copy of a run of 32-bit numbers in the kernel, for the user to read. An array over the kernel's own memory was
 * rejected: any call that allocates, in any world, may grow that memory and so empty the array in the middle of a loop.
 */
export class KernelCopy<Items extends Numbers> {
  /** Made by the first `fill`, since most copies are never asked for, and again whenever its length changes. */
  items!: Items;
  readonly #type: NumbersType<Items>;
  /** Kept, so that a refill allocates nothing. */
  #source: Items | undefined;

  constructor(type: NumbersType<Items>) {
    this.#type = type;
  }

  fill(address: number, length: number): void {
    if (this.items?.length !== length) this.resize(length);
    // An array over memory that has grown has length 0.
    if (this.#source?.length !== length || this.#source.byteOffset !== address)
      this.#source = new this.#type(f32.buffer as ArrayBuffer, address, length);
    this.items.set(this.#source);
  }

  /** Keeps the numbers. A new buffer has a quarter to spare, so that adding rows one by one seldom needs another. */
  resize(length: number): void {
    const old: Items | undefined = this.items;
    const fits = old && old.buffer.byteLength >= length * 4;
    const buffer = fits ? (old.buffer as ArrayBuffer) : new ArrayBuffer((old ? length + (length >> 2) : length) * 4);
    this.items = new this.#type(buffer, 0, length);
    if (old && !fits) this.items.set(old);
  }
}
