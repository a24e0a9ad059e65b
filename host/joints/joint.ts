import { BodyHandle } from "../bodies/body.js";
import type { Core } from "../core/core.js";
import { Entity } from "../core/entity.js";
import { direction, keptVector, nonNegative } from "../input/check.js";
import { invalid, PhysicsError } from "../input/error.js";
import { BodyFlag, Joints, type KernelExports, Reaction } from "../kernel/generated/layout.js";
import type { Vec2 } from "../types/common.js";
import type { Joint, JointOptions, Limits, Motor, Spring } from "../types/joints.js";
import { writeJoint } from "./input.js";
import {
  distanceBetween,
  type JointSpec,
  type JointType,
  OWN_OPTIONS,
  placeAnchor,
  readJoint,
  readLimits,
  readMotor,
  readSpring,
} from "./options.js";

export interface JointTraits extends JointSpec {
  readonly a: BodyHandle | null;
  readonly b: BodyHandle;
}

interface Placement {
  readonly worldAnchorA: Vec2;
  readonly worldAnchorB: Vec2;
  readonly position: number;
}

export class JointHandle extends Entity<JointTraits> implements Joint {
  /** Its bodies move on once it is dead, so this is kept. */
  #last: Placement | null = null;

  get type(): JointType {
    return this.traits.type;
  }

  get a(): BodyHandle | null {
    return this.traits.a;
  }

  get b(): BodyHandle {
    return this.traits.b;
  }

  get worldAnchorA(): Vec2 {
    return this.#last?.worldAnchorA ?? this.traits.target ?? placeAnchor(this.a, this.traits.anchorA);
  }

  get worldAnchorB(): Vec2 {
    return this.#last?.worldAnchorB ?? placeAnchor(this.b, this.traits.anchorB);
  }

  get position(): number {
    const { a, b, type, axis, referenceAngle } = this.traits;
    if (this.#last) return this.#last.position;
    if (type === "revolute" || type === "fixed") return b.angle - (a?.angle ?? 0) - referenceAngle;
    if (!axis) return distanceBetween(this.worldAnchorA, this.worldAnchorB);
    const [along, end] = [direction(axis, "axis"), a ? a.toLocal(this.worldAnchorB) : this.worldAnchorB];
    return (end.x - this.traits.anchorA.x) * along.x + (end.y - this.traits.anchorA.y) * along.y;
  }

  get reaction(): Vec2 {
    return { x: this.float(Joints.reaction, Reaction.x), y: this.float(Joints.reaction, Reaction.y) };
  }

  get reactionForce(): number {
    const [x, y] = [this.float(Joints.reaction, Reaction.x), this.float(Joints.reaction, Reaction.y)];
    return Math.sqrt(x * x + y * y);
  }

  get reactionTorque(): number {
    return this.float(Joints.reaction, Reaction.torque);
  }

  #write<Name extends "motor" | "limits" | "spring" | "length" | "target">(
    name: Name,
    read: () => JointSpec[Name],
  ): void {
    this.edit();
    if (!OWN_OPTIONS[this.type].includes(name) && name !== this.type) {
      throw new PhysicsError("unsupported", `${name} is not a property of a ${this.type} joint`);
    }
    const value = read();
    // Games write a motor in every frame, and a parked car should still be able to sleep.
    if (JSON.stringify(value) === JSON.stringify(this.traits[name])) return;
    const kernel = this.edit();
    this.changeTraits({ [name]: value });
    writeJoint(this.traits);
    kernel.tuneJoint(this.row);
  }

  get motor(): Motor | null {
    return this.traits.motor;
  }

  set motor(value: Motor | null) {
    this.#write("motor", () => (value === null ? null : readMotor(value)));
  }

  get limits(): Limits | null {
    return this.traits.limits;
  }

  set limits(value: Limits | null) {
    this.#write("limits", () => (value === null ? null : readLimits(value)));
  }

  /** Null for a spring that was given by its stiffness. */
  get spring(): Spring | null {
    const { spring } = this.traits;
    return spring && "hertz" in spring ? spring : null;
  }

  set spring(value: Spring | null) {
    this.#write("spring", () => (value === null && this.type === "fixed" ? null : readSpring(value, this.type)));
  }

  get length(): number {
    return this.traits.length ?? 0;
  }

  set length(value: number) {
    this.#write("length", () => nonNegative(value, "length"));
  }

  get target(): Vec2 {
    return this.worldAnchorA;
  }

  set target(value: Vec2) {
    this.#write("target", () => keptVector(value, "target"));
  }

  /** The options that would make this joint as it is now, but for its data. */
  describe(): JointOptions {
    const { a: _a, b: _b, spring, ...rest } = this.traits;
    const all = { ...rest, ...(this.type === "spring" ? spring : { spring }) };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null)) as JointOptions;
  }

  override keepLastValues(): void {
    this.#last = { worldAnchorA: this.worldAnchorA, worldAnchorB: this.worldAnchorB, position: this.position };
  }

  override revive(traits: JointTraits): void {
    super.revive(traits);
    this.#last = null;
  }

  protected override remove(kernel: KernelExports): void {
    this.keepLastValues();
    this.retire();
    kernel.destroyJoint(this.row);
  }
}

export function createJoint(core: Core, first: unknown, second: unknown, options: unknown): JointHandle {
  core.ask();
  const a = first === null ? null : core.bodies.check(first, "a", BodyHandle);
  const b = core.bodies.check(second, "b", BodyHandle);
  if (a === b) throw invalid("b", "another body than a: a body cannot be joined to itself", "the same body");
  const spec = readJoint(options, a, b);
  if ((a?.has(BodyFlag.Character) || b.has(BodyFlag.Character)) && spec.type !== "rope" && spec.type !== "distance") {
    throw new PhysicsError(
      "unsupported",
      `type is "${spec.type}", and a character takes only a rope or a distance joint`,
    );
  }

  a?.edit();
  const kernel = b.edit();
  writeJoint(spec);
  const row = kernel.createJoint(a ? a.row : -1, b.row, spec.referenceAngle);
  return new JointHandle(core.joints, row, { ...spec, a, b }, (options as JointOptions).data);
}
