/**
 * What a part of a scene may do that some law does not allow. Each feature and option declares its traits, and each law
 * names those that it leaves out, with the reason. Whatever is added to the generator thus joins every law that it can.
 */
export const TRAITS = {
  static: "cannot be given a velocity",
  scenery: "is something to land on",
  external: "takes a force or a torque from outside the scene",
  powered: "does work on the scene",
  lossy: "takes energy out",
  spring: "stores energy",
  absolute: "depends on its speed over the ground",
  upright: "depends on the world's axes",
  handed: "tells left from right by design",
  timed: "changes in mid-run",
  stepwise: "is defined step by step",
  overlapping: "starts inside something",
  fast: "moves further in a step than it is thick",
  bullet: "is swept against moving bodies",
  bounce: "has restitution",
  jointed: "is held by joints",
  split: "is split into convex pieces",
  sensor: "is a sensor",
  oneWay: "is solid from one side",
  attached: "ties a soft body to a rigid one",
  soft: "is made of points and links",
};

function checked(traits) {
  const unknown = traits.find((trait) => !(trait in TRAITS));
  if (unknown) throw new Error(`"${unknown}" is no trait`);
  return traits;
}

/** One of the things that the generator may choose. `traits` is a list of words. */
export const variant = (traits, make) => ({ traits: checked(traits.split(" ").filter(Boolean)), make });

export function allowedBy(banned) {
  checked(banned.flatMap((key) => key.split("+")));
  return ({ traits }) => !traits.some((trait) => banned.includes(trait));
}
