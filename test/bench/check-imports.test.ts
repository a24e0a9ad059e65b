import { expect, test } from "vitest";
import { runCheck } from "./run-check.js";

const ALLOWED = {
  "assembly/solver/a.ts": "../math/wide",
  "assembly/index.ts": "./world/step",
  "host/debug/index.ts": "../internal.js",
  "host/debug/deep/a.ts": "../../types/world.js",
  "host/debug/b.ts": "../kernel/generated/layout.js",
  "host/cli/a.ts": "../debug/index.js",
  "host/core/a.ts": "../kernel/instance.js",
};
const FORBIDDEN = {
  "assembly/math/upward.ts": "../world/step",
  "assembly/geometry/sideways.ts": "../spatial/hash",
  "assembly/novel/unplaced.ts": "../math/wide",
  "host/debug/into-core.ts": "../kernel/instance.js",
  "host/cli/into-core.ts": "../world.js",
  "host/core/into-entry.ts": "../debug/index.js",
};

const importing = (files: Record<string, string>, what: string = "export { x }"): Record<string, string> =>
  Object.fromEntries(Object.entries(files).map(([file, target]) => [file, `${what} from "${target}";\n`]));

test("the import check names every file that breaks a rule, and no other", () => {
  const { status, blamed } = runCheck("check-imports", importing({ ...ALLOWED, ...FORBIDDEN }));
  expect(status).toBe(1);
  expect(blamed).toEqual(Object.keys(FORBIDDEN).sort());
});

const HOST = {
  ...importing({
    "assembly/index.ts": "./world/step",
    "host/core/feature.ts": "../events/listeners.js",
    "host/ropes/feature.ts": "../scenes/builder.js",
    "host/gears/feature.ts": "./gear.js",
    "host/features.ts": "./ropes/feature.js",
    "host/math/index.ts": "../input/check.js",
  }),
  ...importing(
    {
      "host/core/typed.ts": "../bodies/body.js",
      "host/gears/gear.ts": "./feature.js",
      "host/events/typed.ts": "../core/core.js",
    },
    "import type { X }",
  ),
};

test("the host may import down its order, and types against it", () => {
  expect(runCheck("check-imports", HOST)).toMatchObject({ status: 0, blamed: [] });
});

test("the host may not import up its order, from a feature, or in a circle", () => {
  const forbidden = {
    ...importing({
      "host/core/upward.ts": "../bodies/body.js",
      "host/input/into-kernel.ts": "../kernel/instance.js",
      "host/events/sideways.ts": "../snapshots/pages.js",
      "host/ropes/into-feature.ts": "../gears/gear.js",
      "host/novel/unplaced.ts": "../input/check.js",
      "host/bodies/ring-c.ts": "./ring-a.js",
    }),
    ...importing({ "host/core/feature-type.ts": "../ropes/rope.js" }, "import type { X }"),
    ...importing({ "host/core/mixed.ts": "../bodies/body.js" }, "import { type X, y }"),
  };
  const ring = importing({ "host/bodies/ring-a.ts": "./ring-b.js", "host/bodies/ring-b.ts": "./ring-c.js" });
  const { status, stdout, blamed } = runCheck("check-imports", { ...HOST, ...ring, ...forbidden });
  expect([status, blamed]).toEqual([1, Object.keys(forbidden).sort()]);
  expect(stdout).toContain("circle host/bodies/ring-a, host/bodies/ring-b, host/bodies/ring-c");
});
