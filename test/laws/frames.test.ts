// A scene that is moving, mirrored, turned or at another scale is the same scene.
import fc from "fast-check";
import { test } from "vitest";
import { at, turned } from "./generator/frame.js";
import { anyScene, build } from "./generator/scene.js";
import { assertAgreement, judge } from "./support/chaos.js";
import { beginnings, earliest, eventsPart, historyOf, placesPart } from "./support/history.js";

const SECONDS = 1;
/** Rounding moves a touch by a step, or has a manifold recycled for a step longer, which is up to 1 cm of motion. */
const METRES = 0.01;
/** A second of rounding, 30 m from the origin. */
const NUDGE = 2e-4;

const anyOf = (...values) => fc.noBias(fc.constantFrom(...values));
const anyAngle = anyOf(0.3, 1, Math.PI / 2, 2.5, Math.PI, -2);
const partClosely = (first, second, share) =>
  earliest(
    placesPart(first, second, () => share * METRES),
    eventsPart(beginnings(first), beginnings(second), 1),
  );

function assertSameIn(anyView, without) {
  assertAgreement(fc.tuple(anyScene(without), anyView), { numRuns: 70, seconds: SECONDS }, ([scene, view]) => {
    const [plain, other] = [{}, view].map((each) => historyOf(build(scene, each), SECONDS));
    return judge(scene, plain, other, { partClosely, nudge: NUDGE });
  });
}

test("one velocity added to everything changes no event and no relative motion", () => {
  const anyBoost = fc
    .tuple(anyOf(2, 10, 30), anyAngle)
    .map(([speed, angle]) => ({ boost: turned(at(speed, 0), angle) }));
  assertSameIn(anyBoost, {
    static: "it cannot be given the velocity",
    absolute: "it tells rest from motion by design",
    attached: "a body that is both struck and tied to a rope moves by up to 2 cm with the frame",
  });
});

test("a mirrored scene gives the mirrored result", () => {
  assertSameIn(fc.constant({ mirror: true }), {
    handed: "its mirror image cannot be made",
    split: "its mirror image is split into other pieces, which touch and are swept differently",
  });
});

test("a turned scene gives the turned result", () => {
  assertSameIn(
    anyAngle.map((turn) => ({ turn })),
    { upright: "it cannot be turned" },
  );
});

test("a scene at another number of pixels to the metre gives the same result", () => {
  assertSameIn(
    anyOf(0.1, 16, 50, 1000).map((scale) => ({ scale })),
    {},
  );
});
