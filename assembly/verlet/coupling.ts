/** Two-way coupling: the rigid bodies that soft bodies meet in one step. coupled-body.ts explains the method. */

import { angularOf, linearSize } from "../math/spatial-vector";
import { wide } from "../math/wide";
import { List } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { LARGEST_TURN } from "../state/constants";
import { world } from "../state/world";
import { BodyContacts } from "./body-contacts";
import { CoupledBody, CoupledRider } from "./coupled-body";
import { spatialInverseMass, spatialVector } from "./rigid-motion";

@unmanaged
export class Coupling {
  private bodies: List<CoupledBody> = new List<CoupledBody>();
  /** By rigid body: its row in `bodies`, if that row names it. So this never needs clearing. */
  private rows: List<i32> = new List<i32>();
  private riders: List<CoupledRider> = new List<CoupledRider>();
  private contacts: BodyContacts = new BodyContacts();

  private add(body: i32): CoupledBody {
    const rows = this.rows;
    if (rows.count <= body) rows.extend(body + 1 - rows.count);
    const row = this.bodies.extend(1);
    rows[body] = row;
    this.bodies[row].body = body;
    return this.bodies[row];
  }

  /** Adds the body if it is new, which may move the others. So the result is valid only until the next call. */
  of(body: i32): CoupledBody {
    const rows = this.rows;
    const bodies = this.bodies;
    const isKnown = body < rows.count && rows[body] < bodies.count && bodies[rows[body]].body === body;
    if (!isKnown) this.add(body).reconstructPath(this.contacts, this.riders);
    return bodies[rows[body]];
  }

  /** Before the rigid solver: starts afresh, and adds the last step's loads to the bodies' forces. */
  feedLoadsForward(): void {
    const bodies = world.bodies;
    const loads = world.couplingLoads;
    const dt = world.settings.dt;
    this.bodies.count = 0;
    for (let i = 0; loads.count && i < world.awake.count; i++) {
      const body = world.awake[i];
      if (body >= loads.count || !bodies.has(body, BodyFlag.Dynamic)) continue;
      const stored = loads.load[body];
      if (stored.x === 0 && stored.y === 0 && stored.torque === 0) continue;
      const coupled = this.add(body);
      const load = spatialVector(stored.x, stored.y, stored.torque);
      const move = load * spatialInverseMass(body) * wide(dt * dt);
      coupled.inverseSubsteps = stored.inverseSubsteps;
      // The load is too great if the body has lost its riders, or been made lighter.
      if (!(linearSize(move) <= world.settings.maxSpeed * dt && abs(angularOf(move)) <= LARGEST_TURN)) continue;
      coupled.feedForwardLoad = load;
      const force = bodies.force[body];
      force.x += stored.x;
      force.y += stored.y;
      force.torque += stored.torque;
    }
  }

  /** After the rigid solver, and before `of`. */
  reconstructPaths(): void {
    this.riders.count = 0;
    this.contacts.clear();
    for (let i = 0; i < this.bodies.count; i++) this.bodies[i].reconstructPath(this.contacts, this.riders);
  }

  /** After the last substep. Appends the bodies that were moved far to `pulled`. */
  applyCorrections(pulled: List<i32>): void {
    for (let i = 0; i < this.bodies.count; i++) this.bodies[i].applyCorrection(this.contacts, this.riders, pulled);
  }
}
