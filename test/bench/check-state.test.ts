import { expect, test } from "vitest";
import { runCheck } from "./run-check.js";

const ALLOWED = {
  "assembly/state/world.ts": "export const world = changetype<WorldState>(memory.data(64, 16));",
  "assembly/world/private-step.ts": "const step = new Step();",
  "assembly/a/constants.ts": "export const NONE: i32 = -1;\nexport const ZERO = f32x4.splat(0);",
  "assembly/a/private.ts": "let n = 0;\nconst scratch = new List<i32>();\nexport function next(): i32 { return n++; }",
  "assembly/a/registers.ts": "/** Four lanes. @registers */\nexport namespace lanes { export let x: Wide; }",
  "assembly/a/inner.ts": "namespace current { export let row: i32; }",
};
const FORBIDDEN = {
  "assembly/b/variable.ts": "export let count: i32 = 0;",
  "assembly/b/object.ts": "export const pairs = new List<i32>();",
  "assembly/b/array.ts": "export const sums: StaticArray<f32> = [0, 0];",
  "assembly/b/memory.ts": "export const buffer = memory.data(16);",
  "assembly/b/cast.ts": "export const pending = changetype<Pending>(memory.data(offsetof<Pending>()));",
  "assembly/b/alias.ts": "const bytes = memory.data(32);\nexport const pending = changetype<Pending>(bytes + 16);",
  "assembly/b/listed.ts": "let count = 0;\nexport { count as total };",
  "assembly/b/namespace.ts": "/** Not registers. */\nexport namespace current { export let row: i32; }",
  "assembly/b/misplaced.ts": "export const world = new WorldState();",
  "assembly/world/step.ts": "export const step = new Step();",
};

test("the state check passes constants, private scratch, registers, the world and a step's record that is not exported", () => {
  expect(runCheck("check-state", ALLOWED)).toMatchObject({ status: 0, blamed: [] });
});

test("the state check names every other export of state, also beside the world", () => {
  const second = { "assembly/state/world.ts": `${ALLOWED["assembly/state/world.ts"]}\nexport let spare = 0;` };
  const { status, stdout, blamed } = runCheck("check-state", { ...ALLOWED, ...FORBIDDEN, ...second });
  expect([status, blamed]).toEqual([1, Object.keys({ ...FORBIDDEN, ...second }).sort()]);
  expect(stdout).toContain("assembly/state/world.ts:2 exports spare");
  expect(stdout).toContain("assembly/world/step.ts:1 exports step");
});
