export interface Vec2 {
  readonly x: number;
  readonly y: number;
}
export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** Types every `data` field, once for a program: `declare module "thud2d" { interface Register { data: Enemy | Coin } }`. */
// biome-ignore lint/suspicious/noEmptyInterface: users fill it in by declaration merging
export interface Register {}
export type Data = Register extends { data: infer D } ? D : unknown;

/** A name from the world's table, or a number from 0 to 31, such as an enum's member. */
export type Layer = string | number;

/** Whatever lives in a world. Once destroyed it can still be read, with its last values; a change throws "destroyed". */
export interface Handle {
  /** Never used twice in one timeline, and kept by `save`. */
  readonly id: number;
  readonly alive: boolean;
  /** Held by reference: `restore` does not rewind what is inside it. */
  data: Data | undefined;
  /** Destroying twice does nothing. */
  destroy(): void;
}
