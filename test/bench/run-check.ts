import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { onTestFinished } from "vitest";

/** Runs one of scripts/ in a project of these files. `blamed` is the file that each line of its output starts with. */
export function runCheck(script: string, files: Record<string, string>) {
  const cwd = mkdtempSync(join(tmpdir(), "thud2d-check-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  const outfile = resolve(`build/test/${script}.mjs`);
  buildSync({
    entryPoints: [`scripts/${script}.ts`],
    outfile,
    format: "esm",
    bundle: true,
    packages: "external",
    platform: "node",
  });

  const { status, stdout } = spawnSync(process.execPath, [outfile], { cwd, encoding: "utf8" });
  return { status, stdout, blamed: stdout.match(/^[^:\n]+(?=:)/gm)?.sort() ?? [] };
}
