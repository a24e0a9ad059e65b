import { orDefault } from "../core/config.js";
import { Entity } from "../core/entity.js";
import { type Listeners, listenToPairs } from "../events/listeners.js";
import { boolean, callback, finite, keptVector, options } from "../input/check.js";
import { invalid, PhysicsError } from "../input/error.js";
import { Bodies, type KernelExports, Links } from "../kernel/generated/layout.js";
import { kernel } from "../kernel/instance.js";
import { NO_REMAINS, type Remains } from "../kernel/rows.js";
import { colliderOverlaps, contactBetween } from "../queries/overlaps.js";
import type { Body, Collider, ContactFilter, OneWay, Separation, Shape } from "../types/bodies.js";
import type { Layer, Vec2 } from "../types/common.js";
import type { PairEvents } from "../types/events.js";
import type { QueryFilter } from "../types/queries.js";
import type { BodyHandle } from "./body.js";
import { type ColliderSpec, NOTHING, requireSolidShape } from "./options.js";
import { readShape, writeShape } from "./shapes.js";
import { maskOf, readColliderOption, type SurfaceSpec, writeSurface } from "./surface.js";

export interface ColliderTraits {
  readonly body: BodyHandle;
  /** Null for a surface of a tilemap. */
  readonly shape: Shape | null;
  readonly offset: Vec2;
  readonly angle: number;
  readonly surface: SurfaceSpec;
  readonly listeners: Listeners;
  readonly filter: ContactFilter | null;
}

/** A collider reads all its properties from its traits, so they come back exactly as they were written. */
export class ColliderHandle extends Entity<ColliderTraits> implements Collider {
  get body(): BodyHandle {
    return this.traits.body;
  }

  get shape(): Shape | null {
    return Object.freeze(this.traits.shape);
  }

  get offset(): Vec2 {
    return this.traits.offset;
  }

  get angle(): number {
    return this.traits.angle;
  }

  #write(key: keyof SurfaceSpec, value: unknown): void {
    if (value === undefined) throw invalid(key, "given", value);
    const surface = { ...this.traits.surface };
    readColliderOption(surface, key, value, this.core.config);
    this.resurface(surface);
  }

  resurface(surface: SurfaceSpec): void {
    this.edit();
    const before = this.traits.surface;
    if (Object.entries(surface).every(([key, value]) => before[key as keyof SurfaceSpec] === value)) return;
    writeSurface(surface, this.core.config);
    kernel.resurfaceCollider(this.row);
    this.changeTraits({ surface });
  }

  /** As `edit`, for a change that the collider which a character or a tilemap was made with does not allow. */
  #editShape(change: string): KernelExports {
    const { owner, colliders } = this.body.traits;
    this.edit();
    if (!owner || (this.traits.shape && colliders[0] !== this)) return kernel;
    throw new PhysicsError("unsupported", `${change} cannot be used on the collider of a ${owner.noun}`);
  }

  get friction(): number {
    return this.traits.surface.friction;
  }

  set friction(value: number) {
    this.#write("friction", value);
  }

  get restitution(): number {
    return this.traits.surface.restitution;
  }

  set restitution(value: number) {
    this.#write("restitution", value);
  }

  get surfaceSpeed(): number {
    return this.traits.surface.surfaceSpeed;
  }

  set surfaceSpeed(value: number) {
    this.#write("surfaceSpeed", value);
  }

  get sensor(): boolean {
    return this.traits.surface.sensor;
  }

  set sensor(value: boolean) {
    this.#write("sensor", value);
  }

  get density(): number {
    return this.traits.surface.density;
  }

  set density(value: number) {
    this.#write("density", value);
  }

  get contactSkin(): number {
    return this.traits.surface.contactSkin;
  }

  set contactSkin(value: number) {
    this.#write("contactSkin", value);
  }

  get enabled(): boolean {
    return this.traits.surface.enabled;
  }

  set enabled(value: boolean) {
    this.#write("enabled", value);
  }

  get oneWay(): OneWay | null {
    return this.traits.surface.oneWay;
  }

  set oneWay(value: OneWay | null) {
    this.#write("oneWay", value);
  }

  get layer(): Layer {
    return this.core.config.layers.nameOf(this.traits.surface.layer);
  }

  set layer(value: Layer) {
    this.#write("layer", value);
  }

  get mask(): readonly Layer[] {
    return this.core.config.layers.listOf(maskOf(this.traits.surface, this.core.config));
  }

  set mask(value: readonly Layer[]) {
    this.#write("mask", value);
  }

  setShape(value: Shape, more: { offset?: Vec2; angle?: number; recomputeMass?: boolean } = {}): void {
    const shape = readShape(value, "shape");
    const given = options(more, "setShape's options", ["offset", "angle", "recomputeMass"]);
    const offset = keptVector(orDefault(given.offset, this.offset), "offset");
    const angle = finite(orDefault(given.angle, this.angle), "angle");
    const recomputeMass = boolean(orDefault(given.recomputeMass, false), "recomputeMass");
    this.#editShape("setShape");
    requireSolidShape(shape, this.body.int(Bodies.links, Links.flags));
    this.reshape(shape, offset, angle, recomputeMass);
  }

  reshape(shape: Shape, offset: Vec2, angle: number, recomputeMass: boolean): void {
    writeShape(shape, offset, angle);
    this.edit().reshapeCollider(this.row);
    this.changeTraits({ shape, offset, angle });
    if (recomputeMass) kernel.unsetMass(this.body.row);
    kernel.settleBody(this.body.row, Number(!recomputeMass));
  }

  overlapping(filter?: QueryFilter): Body[] {
    return colliderOverlaps(this.core, [this], filter);
  }

  contactWith(other: Collider, within?: number): Separation | null {
    return contactBetween(this, this.core.colliders.check(other, "other", ColliderHandle), within);
  }

  setContactFilter(filter: ContactFilter | null): void {
    if (filter !== null) callback(filter, "filter");
    this.edit();
    if (filter === this.traits.filter) return;
    if (this.core.events.filters.changeWakes(this.id, this.traits.filter)) kernel.wakeAroundCollider(this.row);
    this.changeTraits({ filter });
    this.refreshInterest();
  }

  on<Name extends keyof PairEvents>(name: Name, listener: (event: PairEvents[Name]) => void): () => void {
    const unsubscribe = listenToPairs(this, name, listener);
    if (this.sensor && name.startsWith("collision")) {
      this.core.events.warnOnce(`a "${name}" listener on a sensor never fires; sensors raise the trigger events`);
    }
    return unsubscribe;
  }

  refreshInterest(): void {
    this.body.refreshInterest();
  }

  override revive(traits: ColliderTraits): void {
    const heard = this.traits.listeners !== traits.listeners || this.traits.filter !== traits.filter;
    super.revive(traits);
    if (heard) this.refreshInterest();
  }

  protected override lastWords(): Remains {
    return NO_REMAINS;
  }

  protected override remove(): void {
    const { body } = this;
    this.#editShape("destroy").destroyCollider(this.row);
    this.retire();
    body.changeTraits({ colliders: body.traits.colliders.filter((collider) => collider !== this) });
    body.refreshInterest();
  }
}

/** Adds a collider in the kernel. It takes part once the body is settled, and has it among its traits. */
export function attachCollider(
  body: BodyHandle,
  { shape, offset, angle, surface, data }: ColliderSpec,
): ColliderHandle {
  const { core } = body;
  writeShape(shape, offset, angle);
  writeSurface(surface, core.config);
  const traits = { body, shape, offset, angle, surface, listeners: NOTHING, filter: null };
  return new ColliderHandle(core.colliders, kernel.addCollider(body.row), traits, data);
}
