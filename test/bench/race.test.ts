import * as thud2d from "thud2d";
import { expect, test } from "vitest";
import { race } from "../../bench/race.js";
import { noWorse } from "../../bench/scenes/quality.js";

function logged(ourFigure) {
  const log = [];
  const side = (mark, figure) => () => ({ step: () => log.push(mark), figures: () => [figure], dispose() {} });
  const quality = [{ label: "drift", ok: noWorse(0) }];
  const peers = { Box2D: side("b", 1), Rapier: side("r", 9) };
  return { log, workload: { steps: 60, warmUp: 0, quality, ours: side("t", ourFigure), peers } };
}

test("the engines take turns, and run exactly the same steps", async () => {
  const { log, workload } = logged(1);
  await race(thud2d, workload);
  expect(log.join("")).toBe("tttbbbrrr".repeat(20));
});

test("quality is judged against the first peer that runs", async () => {
  expect((await race(thud2d, logged(2).workload)).quality).toEqual([{ label: "drift", ours: 2, theirs: 1, ok: false }]);
  expect((await race(thud2d, logged(2).workload, { peers: ["Rapier"] })).quality[0].ok).toBe(true);
});
