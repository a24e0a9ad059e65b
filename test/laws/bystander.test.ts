import fc from "fast-check";
import { test } from "vitest";
import { at, ZERO } from "./generator/frame.js";
import { anyScene, build, populate } from "./generator/scene.js";
import { assertAgreement, judge } from "./support/chaos.js";
import { earliest, eventsPart, historyOf, placesPart } from "./support/history.js";

const SECONDS = 1.5;
/** Ten roundings of a position of 8 m. */
const ROUNDING = 1e-5;

const handlesOf = (list) => list.map(({ handle }) => handle);
const destroyAll = (list) => {
  for (const handle of handlesOf(list)) handle.destroy();
};

/** Where the second scene is made, and what is then done to it. Soft bodies cannot be disabled. */
const BYSTANDERS = {
  distant: { origin: at(1000, 0), numRuns: 150, dismiss() {} },
  disabled: {
    origin: ZERO,
    numRuns: 40,
    dismiss({ bodies, softBodies, scripts }) {
      destroyAll(softBodies);
      for (const body of handlesOf(bodies)) body.enabled = false;
      scripts.length = 0;
    },
  },
  destroyed: { origin: ZERO, numRuns: 40, dismiss: ({ bodies, softBodies }) => destroyAll([...softBodies, ...bodies]) },
};

function historyBeside(scene, other, { origin, dismiss }) {
  const stage = build(scene);
  const bystander = { ...stage, bodies: [], joints: [], softBodies: [], scripts: [] };
  dismiss(populate(bystander, other, { origin }));
  return historyOf({ ...stage, scripts: [...stage.scripts, ...bystander.scripts] }, SECONDS);
}

const partClosely = (first, second) =>
  earliest(
    eventsPart(first, second, 0),
    placesPart(first, second, () => ROUNDING),
  );

test.each(Object.keys(BYSTANDERS))("a second scene that is %s changes no event and no pose", (kind) => {
  assertAgreement(
    fc.tuple(anyScene(), anyScene()),
    { numRuns: BYSTANDERS[kind].numRuns, seconds: SECONDS },
    ([scene, other]) => {
      const alone = historyOf(build(scene), SECONDS);
      return judge(scene, alone, historyBeside(scene, other, BYSTANDERS[kind]), { partClosely, nudge: 0 });
    },
  );
});
