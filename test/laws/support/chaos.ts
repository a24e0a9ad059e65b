/**
 * Two right runs of one scene can part, for two reasons. One tolerance wide enough for both would hide small faults in
 * every scene, so each is detected instead.
 *
 * A box that lands on its corner may fall either way. So a parting is a fault only if the scene was still predictable:
 * if none of its twins, which are the same scene nudged, had parted from it by then.
 *
 * The solver takes contacts in the order of the spatial hash, and does not iterate to the end. So once a body has two
 * contacts at once, the runs are held only to the solver's error.
 */
import fc from "fast-check";
import { expect } from "vitest";
import { at, turned } from "../generator/frame.js";
import { build, run } from "../generator/scene.js";
import { beginnings, earliest, eventsPart, historyOf, placesPart } from "./history.js";

const TWINS = 24;
/** A twin may part this many ticks after the run that it excuses. */
const GRACE = 2;
/** The order of its contacts changes the speeds in a row of balls by 0.1 m/s, when it is hit at 2 m/s. Ours reach 5. */
const SOLVER_ERROR = { metres: 0.02, speed: 0.25, ticks: 3 };

/** Whether a twin parts by this tick. Each is also moved 7 m, so that it rounds differently and lies in other cells. */
export function isChaotic(tick, metres, partingIn) {
  for (let seed = 1; seed <= TWINS; seed++) {
    if (partingIn({ nudge: { seed, metres }, shift: turned(at(7, 0), seed) })?.tick <= tick + GRACE) return true;
  }
  return false;
}

/** The first tick at which a dynamic body has two contacts. A contact filter is asked about each. */
function firstTangle(scene, seconds) {
  const [stage, touched] = [build(scene), new Set()];
  let tangle = Number.POSITIVE_INFINITY;
  stage.world.setContactFilter(({ self, other }) => {
    for (const body of [self, other].filter(({ type }) => type === "dynamic")) {
      if (touched.has(body)) tangle = Math.min(tangle, stage.world.stepCount);
      touched.add(body);
    }
    return true;
  });
  run(stage, seconds, () => touched.clear());
  return tangle;
}

/**
 * Judges `other` against the scene's `plain` history. `partClosely` compares two histories up to the first tangle, with a
 * share of its tolerance. Twins are nudged by `nudge` metres until then, and with none they excuse nothing.
 */
export function judge(scene, plain, other, { partClosely, nudge }) {
  const seconds = plain.places.length / 60;
  const excused = (parting, metres, part) =>
    metres > 0 && isChaotic(parting.tick, metres, (view) => part(plain, historyOf(build(scene, view), seconds), 0.4));

  const close = partClosely(plain, other, 1);
  if (!close) return { parting: null };
  const tangle = firstTangle(scene, seconds);
  if (close.tick < tangle) return { parting: close, isFault: !excused(close, nudge, partClosely) };

  const { metres, speed, ticks } = SOLVER_ERROR;
  const partLoosely = (first, second, share) =>
    earliest(
      placesPart(first, second, (tick) => share * (metres + (speed * Math.max(0, tick - tangle)) / 60)),
      eventsPart(beginnings(first), beginnings(second), Math.floor(share * ticks)),
    );
  const parting = partLoosely(plain, other, 1);
  return { parting, isFault: parting && !excused(parting, metres / 2, partLoosely) };
}

/** No case may be a fault, and four fifths of all ticks must have agreed, so that chaos cannot excuse everything. */
export function assertAgreement(anyCase, { numRuns, seconds }, verdictOn) {
  let [agreed, cases] = [0, 0];
  const property = fc.property(anyCase, (given) => {
    const { parting, isFault } = verdictOn(given);
    if (isFault) expect.fail(`at tick ${parting.tick}, ${parting.why}`);
    agreed += parting ? parting.tick / 60 / seconds : 1;
    cases++;
  });
  fc.assert(property, { numRuns });
  expect(agreed / cases, "the share of ticks that agreed").toBeGreaterThan(0.8);
}
