import { CharacterPass } from "../characters/pass";
import { moveCharacters, postSolveCharacters } from "../characters/step";
import { admitContacts } from "../collision/admit";
import { findPairs } from "../collision/broad-phase";
import { findCandidates } from "../collision/candidates";
import { collideCandidates } from "../collision/narrow-phase";
import { fastBodies } from "../collision/paths";
import { ignoreGhosts } from "../collision/seams";
import { sweepBodies } from "../collision/sweeps";
import { listEarlierTouches, reportCollisions } from "../collision/touches";
import { updateTriggers } from "../collision/triggers";
import { keepHeadroom } from "../memory/heap";
import { List } from "../memory/table";
import { onlyCharactersMove, passOverSolver } from "../solver/guided";
import { reportSleepChanges, sleepRestingIslands } from "../solver/sleep";
import { finishSolver, prepareSolver, runSubsteps } from "../solver/solve";
import { world } from "../state/world";
import { finishSoftBodies, prepareSoftBodies, SoftStep, stepSoftBodies } from "../verlet/step";
import { freeRetiredParts } from "./parts";
import { endPhase, Phase, startPhases } from "./profile";
import { validateWorld } from "./validate";

const characterPass = new CharacterPass();
const softStep = new SoftStep();
const pulledBodies = new List<i32>();

function stepRigidBodies(): void {
  findPairs();
  endPhase(Phase.BroadPhase);

  findCandidates();
  collideCandidates();
  admitContacts();
  ignoreGhosts();
  world.settings.staticEdited = 0;
  endPhase(Phase.NarrowPhase);

  prepareSolver();
  endPhase(Phase.Prepare);
  runSubsteps();
  endPhase(Phase.Solve);
  finishSolver();
  endPhase(Phase.Integrate);

  sweepBodies(fastBodies);
  endPhase(Phase.Sweeps);
}

function stepAndSweepSoftBodies(): void {
  pulledBodies.count = 0;
  stepSoftBodies(softStep, pulledBodies);
  sweepBodies(pulledBodies);
  for (let i = 0; i < pulledBodies.count; i++) fastBodies.push(pulledBodies[i]);
  finishSoftBodies(softStep);
}

/** One fixed step. Returns how many events wait for the host. */
export function step(): i32 {
  startPhases();
  world.events.count = 0;
  listEarlierTouches();

  if (world.characters.count) moveCharacters(characterPass);
  endPhase(Phase.Characters);
  if (world.softBodies.count) prepareSoftBodies(softStep);
  endPhase(Phase.SoftBodies);

  if (onlyCharactersMove()) passOverSolver();
  else stepRigidBodies();

  if (world.softBodies.count) stepAndSweepSoftBodies();
  endPhase(Phase.SoftBodies);
  if (world.characters.count) postSolveCharacters(characterPass, fastBodies);
  endPhase(Phase.Characters);

  reportCollisions();
  updateTriggers();
  endPhase(Phase.Events);

  sleepRestingIslands();
  reportSleepChanges();
  freeRetiredParts();
  world.settings.tick++;
  world.settings.stepCount++;
  endPhase(Phase.Sleep);

  validateWorld();
  keepHeadroom();
  return world.events.count;
}
