import type { BodyHandle } from "../bodies/body.js";
import { Entity } from "../core/entity.js";
import type { HandleTable } from "../core/registry.js";
import { PhysicsError } from "../input/error.js";
import { defineAccessors } from "../input/options.js";
import { Joints, type KernelExports, Reaction, WorldState } from "../kernel/generated/layout.js";
import type { Vec2 } from "../types/common.js";
import type { Joint } from "../types/joints.js";
import { placeAnchor } from "./anchors.js";
import { JOINT_OPTIONS, type JointOption, type JointSpec } from "./options.js";
import { JOINT_TYPES } from "./types.js";
import { writeJoint } from "./write.js";

export interface JointTraits extends JointSpec {
  readonly a: BodyHandle | null;
  readonly b: BodyHandle;
}

interface Placement {
  readonly worldAnchorA: Vec2;
  readonly worldAnchorB: Vec2;
  readonly position: number;
}

export interface JointHandle extends Pick<Joint, keyof Joint & keyof typeof JOINT_OPTIONS.rows> {}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `defineAccessors` adds what the interface declares
export class JointHandle extends Entity<JointTraits> implements Joint {
  /** Its bodies move on once it is destroyed, so this is kept. */
  #last: Placement | null = null;

  get type(): Joint["type"] {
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
    return this.#last ? this.#last.position : JOINT_TYPES[this.type].position(this);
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

  /** Writes one of its properties. */
  tune(name: keyof JointSpec, given: unknown): void {
    this.forEdit();
    const entry = JOINT_TYPES[this.type].settings.find(name);
    if (!entry) throw new PhysicsError("unsupported", `${name} is not a property of a ${this.type} joint`);
    const value = given === null && entry.row.removable ? null : entry.check(given, name, undefined);
    // Games write a motor in every frame, and a parked car should still be able to sleep.
    if (JSON.stringify(value) === JSON.stringify(this.traits[name])) return;
    const kernel = this.forEdit();
    this.changeTraits({ [name]: value });
    writeJoint(this.traits);
    kernel.updateJoint(this.row);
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
    this.unregister();
    kernel.destroyJoint(this.row);
  }
}

defineAccessors<JointOption>(JointHandle.prototype, JOINT_OPTIONS.entries, ({ name, row: { writable, get } }) =>
  writable
    ? {
        get(this: JointHandle): unknown {
          return get ? get(this as never) : this.traits[name as keyof JointSpec];
        },
        set(this: JointHandle, value: unknown): void {
          this.tune(name as keyof JointSpec, value);
        },
      }
    : undefined,
);

export const JOINTS: HandleTable<JointHandle> = { field: WorldState.joints, noun: "joint", type: JointHandle };
