/** The soft step solver (Erin Catto, "Solver2D"): a few substeps, each with one pass that pushes and one that relaxes. */
import { applyBounces } from "../constraints/bounces";
import { prepareContacts, pushContactsApart, relaxContacts, storeContacts } from "../constraints/contacts";
import {
  correctJoints,
  prepareJoints,
  reinforceJoints,
  relaxJoints,
  storeJoints,
  unbendJoints,
} from "../constraints/joints";
import { world } from "../state/world";
import { calmCrowds } from "./crowds";
import { finishMovers } from "./finish";
import { placeGuided } from "./guided";
import { integratePositions, integrateVelocities, loadMovers } from "./integrate";

let hasJoints: bool = false;

export function prepareSolver(): void {
  loadMovers();
  prepareContacts();
  hasJoints = prepareJoints();
}

export function runSubsteps(): void {
  for (let substep = 0; substep < world.settings.substeps; substep++) {
    integrateVelocities();
    if (hasJoints) correctJoints();
    pushContactsApart();
    if (hasJoints) reinforceJoints();
    integratePositions();
    if (hasJoints) relaxJoints();
    relaxContacts();
  }
  if (hasJoints) unbendJoints();
  applyBounces();
}

export function finishSolver(): void {
  storeContacts();
  if (hasJoints) storeJoints();
  calmCrowds();
  finishMovers();
  placeGuided();
  world.index.fresh = 0;
}
