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
  /** It is a new array only after its length has changed. */
  items: Items;
  readonly #type: NumbersType<Items>;
  /** Kept, so that a refill allocates nothing. */
  #source: Items;

  constructor(type: NumbersType<Items>) {
    this.#type = type;
    this.items = this.#source = new type(new ArrayBuffer(0), 0, 0);
  }

  fill(address: number, length: number): void {
    if (this.items.length !== length) this.#resize(length);
    // An array over memory that has grown has length 0.
    if (this.#source.length !== length || this.#source.byteOffset !== address)
      this.#source = new this.#type(f32.buffer as ArrayBuffer, address, length);
    this.items.set(this.#source);
  }

  /** Leaves a quarter to spare when it outgrows a buffer, so that adding rows one by one seldom needs another. */
  #resize(length: number): void {
    const buffer = this.items.buffer as ArrayBuffer;
    const spare = buffer.byteLength ? length >> 2 : 0;
    this.items = new this.#type(
      length * 4 <= buffer.byteLength ? buffer : new ArrayBuffer((length + spare) * 4),
      0,
      length,
    );
  }
}
