import { Entity } from "../core/entity.js";
import type { Listeners } from "../events/listeners.js";
import { boolean, finite } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import {
  Bodies,
  BodyFlag,
  Frame,
  InverseMass,
  type KernelExports,
  Links,
  Motion,
  Pace,
  Tuning,
  Velocity,
} from "../kernel/generated/layout.js";
import type { BodyState } from "../types/bodies.js";
import type { Bounds, Handle } from "../types/common.js";
import type { ColliderHandle } from "./collider.js";
import { ANY_TYPE, KNOBS, readMass, readType, requireSolidShape, SWITCHES } from "./options.js";
import { writeShape } from "./shapes.js";
import type { SurfaceSpec } from "./surface.js";

/** The character or tilemap that a body belongs to. Destroying the body asks its owner to. */
export interface BodyOwner extends Handle {
  /** What errors call it. */
  readonly noun: string;
  /** What it covers, where its colliders have no shapes. */
  readonly area?: Bounds;
}

export interface BodyTraits {
  readonly tags: readonly string[];
  readonly colliders: readonly ColliderHandle[];
  /** What a collider that is added later starts from. */
  readonly surface: SurfaceSpec;
  readonly listeners: Listeners;
  readonly owner: BodyOwner | null;
}

/** The properties of a body that can be given at creation, and read or written later. */
export abstract class BodyStateHandle extends Entity<BodyTraits> implements BodyState {
  has(flags: BodyFlag): boolean {
    return (this.int(Bodies.links, Links.flags) & flags) !== 0;
  }

  /** As `edit`, for a change that the body of a character or a tilemap does not allow. */
  editOwn(change: string): KernelExports {
    const kernel = this.edit();
    const { owner } = this.traits;
    if (owner) throw new PhysicsError("unsupported", `${change} cannot be used on the body of a ${owner.noun}`);
    return kernel;
  }

  #isOn(name: keyof typeof SWITCHES): boolean {
    return this.has(SWITCHES[name][0]) === SWITCHES[name][1];
  }

  #flip(name: keyof typeof SWITCHES, value: boolean): void {
    const [flag, setBy] = SWITCHES[name];
    const flags = boolean(value, name) === setBy ? flag : 0;
    this.edit().setBodyFlags(this.row, flag, flags);
  }

  #turn(name: keyof typeof KNOBS, value: number): void {
    KNOBS[name][1](value, name);
    this.edit().setKnob(this.row, KNOBS[name][0], value);
  }

  #rescale(name: "scaleX" | "scaleY", value: number): void {
    KNOBS[name][1](value, name);
    const kernel = this.editOwn(name);
    if (Math.fround(value) === this[name]) return;
    this.#turn(name, value);
    for (const { traits, row } of this.traits.colliders) {
      if (traits.shape) writeShape(traits.shape, traits.offset, traits.angle);
      kernel.reshapeCollider(row);
    }
    kernel.settleBody(this.row, 0);
  }

  get type(): BodyState["type"] {
    return this.has(BodyFlag.Dynamic) ? "dynamic" : this.has(BodyFlag.Kinematic) ? "kinematic" : "static";
  }

  set type(value: BodyState["type"]) {
    const flags = readType(value);
    for (const collider of this.traits.colliders) requireSolidShape(collider.traits.shape, flags);
    this.editOwn("type").setBodyFlags(this.row, ANY_TYPE, flags);
  }

  get x(): number {
    return this.float(Bodies.frame, Frame.x);
  }

  set x(value: number) {
    finite(value, "x");
    this.edit().setPosition(this.row, value, this.y);
  }

  get y(): number {
    return this.float(Bodies.frame, Frame.y);
  }

  set y(value: number) {
    finite(value, "y");
    this.edit().setPosition(this.row, this.x, value);
  }

  get angle(): number {
    return this.float(Bodies.motion, Motion.angle) + this.float(Bodies.motion, Motion.turns) * 2 * Math.PI;
  }

  set angle(value: number) {
    finite(value, "angle");
    this.editOwn("angle").setAngle(this.row, value);
  }

  get vx(): number {
    return this.float(Bodies.velocity, Velocity.x);
  }

  set vx(value: number) {
    finite(value, "vx");
    this.edit().setVelocity(this.row, value, this.vy, this.angularVelocity);
  }

  get vy(): number {
    return this.float(Bodies.velocity, Velocity.y);
  }

  set vy(value: number) {
    finite(value, "vy");
    this.edit().setVelocity(this.row, this.vx, value, this.angularVelocity);
  }

  get angularVelocity(): number {
    return this.float(Bodies.velocity, Velocity.spin);
  }

  set angularVelocity(value: number) {
    finite(value, "angularVelocity");
    this.editOwn("angularVelocity").setVelocity(this.row, this.vx, this.vy, value);
  }

  get mass(): number {
    return this.float(Bodies.inverseMass, InverseMass.mass);
  }

  set mass(value: number) {
    readMass(value);
    this.edit().setMass(this.row, value);
  }

  get gravityScale(): number {
    return this.float(Bodies.tuning, Tuning.gravityScale);
  }

  set gravityScale(value: number) {
    this.#turn("gravityScale", value);
  }

  get linearDamping(): number {
    return this.float(Bodies.tuning, Tuning.linearDamping);
  }

  set linearDamping(value: number) {
    this.#turn("linearDamping", value);
  }

  get angularDamping(): number {
    return this.float(Bodies.tuning, Tuning.angularDamping);
  }

  set angularDamping(value: number) {
    this.#turn("angularDamping", value);
  }

  get maxSpeed(): number {
    return this.float(Bodies.pace, Pace.maxSpeed);
  }

  set maxSpeed(value: number) {
    this.#turn("maxSpeed", value);
  }

  get snapAngle(): number {
    return this.float(Bodies.pace, Pace.snapAngle);
  }

  set snapAngle(value: number) {
    this.#turn("snapAngle", value);
  }

  get scaleX(): number {
    return this.float(Bodies.links, Links.scaleX);
  }

  set scaleX(value: number) {
    this.#rescale("scaleX", value);
  }

  get scaleY(): number {
    return this.float(Bodies.links, Links.scaleY);
  }

  set scaleY(value: number) {
    this.#rescale("scaleY", value);
  }

  get fixedRotation(): boolean {
    return this.#isOn("fixedRotation");
  }

  set fixedRotation(value: boolean) {
    this.#flip("fixedRotation", value);
  }

  get lockX(): boolean {
    return this.#isOn("lockX");
  }

  set lockX(value: boolean) {
    this.#flip("lockX", value);
  }

  get lockY(): boolean {
    return this.#isOn("lockY");
  }

  set lockY(value: boolean) {
    this.#flip("lockY", value);
  }

  get bullet(): boolean {
    return this.#isOn("bullet");
  }

  set bullet(value: boolean) {
    this.#flip("bullet", value);
  }

  get canSleep(): boolean {
    return this.#isOn("canSleep");
  }

  set canSleep(value: boolean) {
    this.#flip("canSleep", value);
  }

  get enabled(): boolean {
    return this.#isOn("enabled");
  }

  set enabled(value: boolean) {
    this.#flip("enabled", value);
  }

  get sleeping(): boolean {
    return this.int(Bodies.links, Links.nextAsleep) >= 0;
  }

  set sleeping(value: boolean) {
    if (boolean(value, "sleeping")) this.edit().sleepIslandOf(this.row);
    else this.edit().wake(this.row);
  }
}
