/**
 * Bundles host/ into dist/esm and dist/cjs. The kernel and everything that touches it is one file, `internal.js`, which
 * every entry point imports, so that they all share one kernel instance.
 */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build, type Format, type Plugin } from "esbuild";

const SHARED = resolve("host/internal.js");

/** Each folder of host/ with an index.ts is an entry point. */
const entryPoints = (): string[] => [
  "host/index.ts",
  ...readdirSync("host")
    .map((folder) => `host/${folder}/index.ts`)
    .filter((path) => existsSync(path)),
];

function importShared(entry: string): Plugin {
  const path = relative(resolve(entry, ".."), SHARED).replaceAll("\\", "/");
  return {
    name: "import-shared",
    setup(bundler) {
      bundler.onResolve({ filter: /internal\.js$/ }, (request) =>
        resolve(request.resolveDir, request.path) === SHARED
          ? { path: path.startsWith(".") ? path : `./${path}`, external: true }
          : undefined,
      );
    },
  };
}

async function bundleFormat(format: Format): Promise<void> {
  const common = { bundle: true, format, target: "es2022", outbase: "host", outdir: `dist/${format}` } as const;
  await Promise.all([
    build({ ...common, entryPoints: ["host/internal.ts"], minifySyntax: true }),
    ...entryPoints().map((entry) =>
      build({
        ...common,
        entryPoints: [entry],
        platform: "node",
        packages: "external",
        plugins: [importShared(entry)],
      }),
    ),
  ]);
}

export async function bundleHost(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  await Promise.all([bundleFormat("esm"), bundleFormat("cjs")]);
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
  cpSync("build/release.wasm", "dist/kernel.wasm");
}

export function emitTypes(): void {
  rmSync("build/types", { recursive: true, force: true });
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "host"], { stdio: "inherit" });
  for (const format of ["esm", "cjs"]) cpSync("build/types", `dist/${format}`, { recursive: true });
}
