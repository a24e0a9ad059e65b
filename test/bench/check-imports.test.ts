import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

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

test("the import check names every file that breaks a rule, and no other", () => {
  const cwd = mkdtempSync(join(tmpdir(), "thud2d-imports-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [file, target] of Object.entries({ ...ALLOWED, ...FORBIDDEN })) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `export { x } from "${target}";\n`);
  }
  const outfile = resolve("build/test/check-imports.mjs");
  buildSync({ entryPoints: ["scripts/check-imports.ts"], outfile, format: "esm" });

  const { status, stdout } = spawnSync(process.execPath, [outfile], { cwd, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stdout.match(/^[^:\n]+/gm).sort()).toEqual(Object.keys(FORBIDDEN).sort());
});
