/** Each type of joint, declared once: its options, its kind in the kernel, and what its `position` measures. */

import { direction } from "../input/check.js";
import { type AnyOptions, type Option, Options } from "../input/options.js";
import { anyData, deferred } from "../input/values.js";
import { distanceBetween } from "../input/vectors.js";
import { JointFlag, JointKind } from "../kernel/generated/layout.js";
import type { JointOptions } from "../types/joints.js";
import { ANCHOR_OPTIONS } from "./anchors.js";
import type { JointHandle } from "./joint.js";
import {
  INLINE_SPRING_FORMS,
  JOINT_OPTIONS,
  type JointOption,
  type JointSpec,
  readInlineSpring,
  undampedSpring,
} from "./options.js";

interface JointDeclaration {
  /** Besides those that every joint has, whose defaults it may replace. */
  readonly options: Readonly<Record<string, JointOption>>;
  readonly kind: (spec: JointSpec) => JointKind;
  readonly position: (joint: JointHandle) => number;
  readonly flag?: JointFlag;
  /** Whether its `length` is the least as well as the most. */
  readonly keepsLength?: boolean;
  readonly holdsCharacters?: boolean;
  /** Whether its spring's options stand among its own, in place of `spring`. */
  readonly inlineSpring?: boolean;
}

const angle = ({ a, b, traits }: JointHandle): number => b.angle - (a?.angle ?? 0) - traits.referenceAngle;
const span = (joint: JointHandle): number => distanceBetween(joint.worldAnchorA, joint.worldAnchorB);

function travel({ a, traits, worldAnchorB }: JointHandle): number {
  const [along, end] = [direction(traits.axis, "axis"), a ? a.toLocal(worldAnchorB) : worldAnchorB];
  return (end.x - traits.anchorA.x) * along.x + (end.y - traits.anchorA.y) * along.y;
}

const { referenceAngle, collide, breakForce, breakTorque } = JOINT_OPTIONS.rows;
const { axis, limits, motor, spring, length, target, maxForce } = JOINT_OPTIONS.rows;

const COMMON = { referenceAngle, collide, breakForce, breakTorque };
/** Bodies that are held apart can still meet, so by default they collide. */
const WITH_LENGTH = { length, collide: { ...collide, default: true } };

const DECLARATIONS = {
  revolute: {
    options: { limits, motor },
    kind: (spec) => (spec.limits || spec.motor ? JointKind.DrivenHinge : JointKind.Hinge),
    position: angle,
  },
  prismatic: { options: { axis, limits, motor }, kind: () => JointKind.Slider, position: travel },
  wheel: {
    options: { axis, limits, motor, spring: { ...spring, required: true } },
    kind: () => JointKind.Wheel,
    position: travel,
  },
  fixed: {
    options: { spring: { ...spring, removable: true } },
    kind: (spec) => (spec.spring ? JointKind.SoftWeld : JointKind.Weld),
    position: angle,
  },
  distance: {
    options: WITH_LENGTH,
    kind: () => JointKind.Rod,
    position: span,
    keepsLength: true,
    holdsCharacters: true,
  },
  rope: { options: WITH_LENGTH, kind: () => JointKind.Rod, position: span, holdsCharacters: true },
  spring: {
    // Undamped by default, as one that is given by its stiffness is.
    options: { ...WITH_LENGTH, spring: { ...spring, check: undampedSpring, default: readInlineSpring } },
    kind: () => JointKind.Spring,
    position: span,
    inlineSpring: true,
  },
  mouse: {
    options: { target, maxForce, spring: { ...spring, default: spring.check({ hertz: 5 }, "spring") } },
    kind: () => JointKind.SoftWeld,
    position: span,
    flag: JointFlag.Mouse,
  },
} satisfies Record<JointOptions["type"], JointDeclaration>;

export interface JointType extends JointDeclaration {
  /** What becomes part of its `JointSpec`. */
  readonly settings: Options<Readonly<Record<string, JointOption>>>;
  /** Every key that `createJoint` takes. */
  readonly accepted: AnyOptions;
}

function complete(type: string, declaration: JointDeclaration): JointType {
  const settings = { ...COMMON, ...declaration.options };
  const accepted: Record<string, Option> = {
    type: { check: deferred({ const: type }), required: true },
    ...ANCHOR_OPTIONS,
    ...settings,
    data: { check: anyData },
  };
  if (declaration.inlineSpring) {
    delete accepted.spring;
    for (const { name, row } of INLINE_SPRING_FORMS.flatMap(({ entries }) => entries))
      accepted[name] = { check: row.check };
  }
  return {
    ...declaration,
    settings: new Options<JointDeclaration["options"]>(settings),
    accepted: new Options(accepted),
  };
}

export const JOINT_TYPES = Object.fromEntries(
  Object.entries(DECLARATIONS).map(([type, declaration]) => [type, complete(type, declaration)]),
) as Readonly<Record<JointOptions["type"], JointType>>;

export const JOINT_TYPE_NAMES = Object.keys(JOINT_TYPES) as JointOptions["type"][];

/** One point cannot be both ends of a length. */
export const takesOneAnchor = ({ settings }: JointType): boolean => !settings.has("length");
