import { test } from "vitest";
import { anyScene, build } from "./generator/scene.js";
import { assertAgreement, isChaotic } from "./support/chaos.js";
import { beginnings, eventsPart, historyOf } from "./support/history.js";

const SECONDS = 0.75;
/** A touch is seen up to a step late, and so is each of the two that may have led to it. */
const TICKS = 3;
/** A step's travel at 5 m/s. A touch that comes or goes when things are moved by this much is a graze. */
const GRAZE = 0.08;

const WITHOUT = {
  stepwise: "the step rate is part of what it means",
};

const historyAt = (scene, view) => beginnings(historyOf(build(scene, view), SECONDS));

test("the same things first touch at the same times at 60 Hz as at 960 Hz, grazes aside", () => {
  assertAgreement(anyScene(WITHOUT), { numRuns: 60, seconds: SECONDS }, (scene) => {
    const fine = historyAt(scene, { stepRate: 960 });
    const parting = eventsPart(fine, historyAt(scene, {}), TICKS);
    const partingIn = (view) => eventsPart(fine, historyAt(scene, { ...view, stepRate: 960 }), TICKS - 1);
    return { parting, isFault: parting && !isChaotic(parting.tick, GRAZE, partingIn) };
  });
});
