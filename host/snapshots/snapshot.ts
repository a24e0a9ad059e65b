import type { Core } from "../core/core.js";
import type { RegistryPage } from "../core/registry.js";
import type { AwaitedFilters } from "../events/filters.js";
import { invalid, PhysicsError } from "../input/error.js";
import { i32, kernel, u8 } from "../kernel/instance.js";
import type { ContactFilter } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";
import type { Snapshot } from "../types/world.js";
import { createPageCaches, type PageCache, type SavedPage } from "./pages.js";
import { SavedTombstones } from "./tombstones.js";

/** The kernel's whole state: what changes in every step, and the pages of each paged table. */
export interface KernelState {
  /** It may be longer than the image that it holds. */
  image: Uint8Array;
  imageBytes: number;
  readonly pages: SavedPage[][];
}

interface Contents extends KernelState {
  readonly core: Core;
  readonly registries: RegistryPage[][];
  /** The kernel's image buffer, at this image's length. */
  source: Uint8Array;
  stepCount: number;
  gravity: Vec2;
  droppedPairs: readonly string[];
  filter: ContactFilter | null;
  awaitedFilters: AwaitedFilters;
  readonly tombstones: SavedTombstones;
}

let contentsOf: (snapshot: SnapshotHandle) => Contents;

export class SnapshotHandle implements Snapshot {
  readonly #contents: Contents;

  static {
    contentsOf = (snapshot) => snapshot.#contents;
  }

  constructor(core: Core) {
    const empty = new Uint8Array(0);
    this.#contents = {
      core,
      image: empty,
      source: empty,
      imageBytes: 0,
      pages: pageCachesOf(core).map(() => []),
      registries: core.registries.map(() => []),
      stepCount: 0,
      gravity: core.gravity,
      droppedPairs: [],
      filter: null,
      awaitedFilters: "all",
      tombstones: new SavedTombstones(),
    };
  }

  get byteLength(): number {
    return this.#contents.imageBytes;
  }

  get stepCount(): number {
    return this.#contents.stepCount;
  }
}

const pageCaches = new WeakMap<Core, PageCache[]>();

function pageCachesOf(core: Core): PageCache[] {
  if (!pageCaches.has(core)) pageCaches.set(core, createPageCaches());
  return pageCaches.get(core) as PageCache[];
}

export function checkSnapshot(core: Core, value: unknown, name: string): SnapshotHandle {
  if (!(value instanceof SnapshotHandle)) throw invalid(name, "a snapshot", value);
  if (contentsOf(value).core !== core) throw new PhysicsError("invalid-argument", `${name} belongs to another world`);
  return value;
}

function saveImage(contents: Contents): void {
  contents.imageBytes = kernel.imageBytes();
  // With room to spare, so that a few more contacts need no new buffer.
  if (contents.image.length < contents.imageBytes)
    contents.image = new Uint8Array(contents.imageBytes + (contents.imageBytes >> 3));
  const { length } = contents.image;
  const address = kernel.reserveImage(length);
  kernel.saveImage();
  if (contents.source.length !== length || contents.source.byteOffset !== address) {
    contents.source = u8.subarray(address, address + length);
  }
  contents.image.set(contents.source);
}

export function takeSnapshot(core: Core, reuse: SnapshotHandle | undefined): SnapshotHandle {
  core.forQuery();
  const snapshot = reuse ?? new SnapshotHandle(core);
  const contents = contentsOf(snapshot);
  const tables = pageCachesOf(core);
  saveImage(contents);
  for (let i = 0; i < tables.length; i++) tables[i].save(contents.pages[i]);
  for (let i = 0; i < core.registries.length; i++) core.registries[i].save(contents.registries[i]);
  contents.stepCount = core.stepCount;
  contents.gravity = core.gravity;
  contents.droppedPairs = core.events.droppedPairs;
  contents.filter = core.events.filters.everywhere;
  contents.awaitedFilters = core.events.filters.awaited;
  contents.tombstones.save(core);
  return snapshot;
}

export function kernelStateOf(snapshot: SnapshotHandle): KernelState {
  return contentsOf(snapshot);
}

function beginRestore(core: Core, state: KernelState): void {
  const address = core.forEdit().reserveImage(state.image.length);
  u8.set(state.image, address);
  kernel.beginRestore();
  core.bodyChanges.addAll();
}

function endRestore(core: Core, state: KernelState): void {
  const tables = pageCachesOf(core);
  for (let i = 0; i < tables.length; i++) tables[i].restore(state.pages[i]);
  kernel.endRestore();
}

/** Replaces the kernel's state, and leaves the handles as they are. */
export function restoreKernelState(core: Core, state: KernelState): void {
  beginRestore(core, state);
  endRestore(core, state);
}

export function restoreSnapshot(core: Core, snapshot: SnapshotHandle): void {
  const contents = contentsOf(snapshot);
  const { registries } = core;
  beginRestore(core, contents);
  for (let i = 0; i < registries.length; i++) registries[i].markNewerDestroyed(contents.registries[i]);
  endRestore(core, contents);
  for (let i = 0; i < registries.length; i++) registries[i].restore(contents.registries[i]);
  contents.tombstones.restore();
  core.gravity = contents.gravity;
  core.events.droppedPairs = contents.droppedPairs;
  core.events.restoreFilter(contents.filter);
  core.events.filters.awaited = contents.awaitedFilters;
}

export function hashOf(core: Core): string {
  const word = core.forQuery().hashWorld() >> 2;
  return [i32[word + 1], i32[word]].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
