// Runs a TypeScript file from the project's root: `node scripts/run.mjs FILE [ARGUMENT...]`.
// On a fresh clone it installs the dependencies first, so that no command needs an earlier one.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

if (!existsSync("node_modules/assemblyscript")) {
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}

const { build } = await import("esbuild");
const [file] = process.argv.splice(2, 1);
const outfile = resolve("build/run", file.replace(/\.ts$/, ".mjs"));
await build({ entryPoints: [file], outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
await import(pathToFileURL(outfile).href);
