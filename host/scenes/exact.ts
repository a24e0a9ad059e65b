/**
 * The exact part of a scene. Loading builds the description as usual, which gives every handle its traits. It then
 * replaces the kernel's state with the saved one, and moves each handle to the row that it had there.
 * Replaying the rows' history was rejected: free lists and contacts depend on all of it.
 */
import type { BodyHandle } from "../bodies/body.js";
import { ColliderHandle } from "../bodies/collider.js";
import { readCollider } from "../bodies/options.js";
import type { Core } from "../core/core.js";
import type { Entity } from "../core/entity.js";
import { record, text } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import type { Given } from "../input/options.js";
import { NOTHING } from "../input/values.js";
import { RELEASE } from "../kernel/generated/release.js";
import { type KernelState, kernelStateOf, restoreKernelState, takeSnapshot } from "../snapshots/snapshot.js";
import { destroyedColliders } from "../snapshots/tombstones.js";
import type { ExactState } from "../types/scene.js";
import { addBodies } from "./build.js";
import type { SceneBuilder } from "./builder.js";
import { describeBodies } from "./describe.js";
import { type DataOf, describeCollider } from "./describe-bodies.js";
import { copyAsJson, digestOf } from "./json.js";
import { LARGEST_ID } from "./options.js";
import { pack, unpack } from "./packing.js";

/** What the host knows and the description does not say. It is saved as text, which keeps its keys in order. Features add keys of their own. */
interface Metadata {
  /** Each handle's row, by its id. */
  readonly rows: Readonly<Record<number, number>>;
  /** Their order numbers the layers. */
  readonly layers: Given | undefined;
  /** Which of the description's zeros are −0. JSON drops the sign, and the hash sees it. */
  readonly negativeZeros: readonly number[];
  /** Destroyed bodies that the next step's exit events will name, as a scene's lists; and such colliders, by their bodies' ids. */
  readonly departed: Given;
  readonly departedColliders: readonly Given[];
  /** The ids of all such colliders, those of the destroyed bodies too. */
  readonly leaving: readonly number[];
  readonly droppedPairs: readonly string[];
  /** Functions are not saved, so the game puts these filters back. */
  readonly awaitedFilters: "all" | readonly number[];
  /** In bytes. */
  readonly image: number;
  readonly pages: readonly number[][];
}

export interface Exact extends Metadata {
  readonly state: string;
}

const livingHandles = (core: Core): Entity<object>[] =>
  core.registries.flatMap((registry) => registry.living()) as Entity<object>[];
const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** These are destroyed, so a `data` that cannot be saved is no reason to fail. */
function leniently(dataOf: DataOf): DataOf {
  return (owner) => {
    try {
      return copyAsJson({ data: dataOf(owner) }).data;
    } catch {
      return undefined;
    }
  };
}

function describeHandles(
  core: Core,
  dataOf: DataOf,
): Pick<Metadata, "rows" | "departed" | "departedColliders" | "leaving"> {
  const leaving = destroyedColliders(core);
  const bodies = [...new Set(leaving.map(({ body }) => body))].filter((body) => !body.alive);
  const withBodies = new Set(bodies.flatMap((body) => body.colliderHandles));
  const alone = leaving.filter((collider) => !withBodies.has(collider));
  return {
    rows: Object.fromEntries([...livingHandles(core), ...bodies, ...leaving].map(({ id, row }) => [id, row])),
    departed: describeBodies(core, bodies, dataOf),
    departedColliders: alone.map((collider) => ({ ...describeCollider(collider, dataOf), body: collider.body.id })),
    leaving: leaving.map(({ id }) => id),
  };
}

function saveFeatures(core: Core): Given {
  const entries = core.features.list.flatMap(({ table, scene: { exact } }) =>
    exact ? [[exact.key, core.registryOf(table).living().map(exact.save)]] : [],
  );
  return Object.fromEntries(entries);
}

function resumeFeatures(core: Core, saved: Exact): void {
  for (const {
    table,
    scene: { exact },
  } of core.features.list) {
    if (!exact) continue;
    const parts: readonly unknown[] = Reflect.get(saved, exact.key);
    for (const [i, handle] of core.registryOf(table).living().entries()) exact.resume(handle, parts[i]);
  }
}

function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(sum(pieces.map(({ length }) => length)));
  let end = 0;
  for (const piece of pieces) {
    bytes.set(piece, end);
    end += piece.length;
  }
  return bytes;
}

/** It also clears the signs of the description's zeros. */
export function saveExact(core: Core, scene: Given, dataOf: DataOf): ExactState {
  const negativeZeros: number[] = [];
  let zeros = 0;
  const description = digestOf(scene, (zero) => {
    if (1 / zero < 0) negativeZeros.push(zeros);
    zeros++;
    return 0;
  });
  const { image, imageBytes, pages } = kernelStateOf(takeSnapshot(core, undefined));
  const metadata: Metadata = {
    ...describeHandles(core, leniently(dataOf)),
    layers: core.config.layers.table,
    ...saveFeatures(core),
    negativeZeros,
    droppedPairs: core.events.droppedPairs,
    awaitedFilters: core.events.filters.awaitedOnLoad,
    image: imageBytes,
    pages: pages.map((table) => table.map(({ bytes }) => bytes.length)),
  };
  const state = pack(joined([image.subarray(0, imageBytes), ...pages.flat().map(({ bytes }) => bytes)]));
  const sealed = { release: RELEASE, description, ledger: JSON.stringify(metadata), state };
  return { ...sealed, checksum: digestOf(sealed) };
}

/** Null where it is another release's, or the description was edited. Otherwise it restores the description's −0s and order of layers. */
export function openExact(value: unknown, scene: Given): Exact | null {
  const { checksum, ...sealed } = record(value, "exact");
  if (text(sealed.release, "exact.release") !== RELEASE) return null;
  if (checksum !== digestOf(sealed)) {
    throw new PhysicsError(
      "bad-file",
      "exact is damaged: its checksum does not match. Without it, the description still loads",
    );
  }
  if (sealed.description !== digestOf(scene)) return null;

  const metadata: Metadata = JSON.parse(sealed.ledger as string);
  const negative = new Set(metadata.negativeZeros);
  let zeros = 0;
  if (negative.size) digestOf(scene, () => (negative.has(zeros++) ? -0 : 0));
  Object.assign(scene.world as Given, { layers: metadata.layers });
  return { ...metadata, state: sealed.state as string };
}

function kernelStateIn({ state, image, pages }: Exact): KernelState {
  const bytes = unpack(state, image + sum(pages.flat()));
  let end = 0;
  const take = (length: number): Uint8Array => {
    end += length;
    return bytes.slice(end - length, end);
  };
  return {
    image: take(image),
    imageBytes: image,
    pages: pages.map((table) => table.map((length) => ({ bytes: take(length), references: 0 }))),
  };
}

/** Makes the handles that exit events will name, and destroys them as the originals were. */
function addDestroyed(builder: SceneBuilder, exact: Exact): void {
  const { core } = builder;
  const living = new Set(core.bodies.living());
  core.nextId = LARGEST_ID + 1;
  addBodies(builder, exact.departed);
  for (const body of core.bodies.living()) if (!living.has(body)) body.destroy();
  for (const { id, body: bodyId, ...rest } of exact.departedColliders) {
    const body: BodyHandle = builder.body(bodyId, "body");
    const { data, ...spec } = readCollider(rest, "collider", body.traits.surface, "static", core.config);
    const traits = { ...spec, body, listeners: NOTHING, filter: null };
    const collider = new ColliderHandle(core.colliders, exact.rows[id as number], traits, data);
    collider.markDestroyed();
    builder.number(collider, id);
  }
}

export function resumeExactly(builder: SceneBuilder, exact: Exact): void {
  const { core } = builder;
  const living = core.registries.map((registry) => registry.living() as Entity<object>[]);
  resumeFeatures(core, exact);
  addDestroyed(builder, exact);
  restoreKernelState(core, kernelStateIn(exact));
  core.events.droppedPairs = exact.droppedPairs;
  core.events.filters.awaited = exact.awaitedFilters === "all" ? "all" : new Set(exact.awaitedFilters);

  for (const [id, handle] of builder.handles) handle.renumber(id, exact.rows[id]);
  for (const [i, registry] of core.registries.entries()) {
    registry.restore([]);
    for (const handle of living[i]) registry.set(handle.row, handle, handle.traits);
  }
  for (const id of exact.leaving)
    core.colliders.set(exact.rows[id], builder.handles.get(id) as ColliderHandle, undefined);
}
