import { PartPairs } from "../broad-phase/find-pairs";
import { CharacterPass } from "../characters/pass";
import { Candidates } from "../collision/candidates";
import { ContactNotes } from "../collision/contact-parameters";
import { Paths } from "../collision/paths";
import { List } from "../memory/table";
import { Solver } from "../solver/solve";
import { SoftStep } from "../verlet/step";

/**
 * What the phases of a step hand to each other. All worlds share one record, and none of it outlasts a step. Only
 * step.ts sees the whole: each phase is given the parts that it reads and writes.
 */
@unmanaged
export class StepRecord {
  characters: CharacterPass = new CharacterPass();
  pairs: PartPairs = new PartPairs();
  candidates: Candidates = new Candidates();
  contacts: ContactNotes = new ContactNotes();
  solver: Solver = new Solver();
  soft: SoftStep = new SoftStep();
  /** The bodies that soft bodies have pulled far since the solver moved them. */
  pulled: List<i32> = new List<i32>();
  paths: Paths = new Paths();
  /** The longest that any awake body has been at rest. */
  longestRest: f32;

  /** Gives back the large tables' memory. The next step makes them again. */
  releaseTables(): void {
    this.pairs.pairs.releaseRows();
    this.candidates.contacts.releaseRows();
    this.contacts.parameters.releaseRows();
    this.solver.bodies.releaseRows();
  }
}
