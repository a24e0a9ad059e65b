import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { encodeBytes } from "../../host/kernel/text-code.js";

export type Target = "release" | "debug" | "profile";

const GENERATED = "host/kernel/generated";

/** The version, and a digest of all that the kernel is made from. Its debug and release builds share it. */
function fingerprint(): string {
  const sources = ["assembly", "scripts/kernel"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
  );
  const hash = createHash("sha256");
  for (const file of ["asconfig.json", ...sources.filter((path) => path.endsWith(".ts")).sort()]) {
    hash.update(file).update(readFileSync(file));
  }
  return `${JSON.parse(readFileSync("package.json", "utf8")).version}+${hash.digest("hex").slice(0, 16)}`;
}

/** The compiler's own declarations, in which a vector is a number so that `tsc` accepts arithmetic on it. */
function writeCompilerTypes(): void {
  const declarations = readFileSync("node_modules/assemblyscript/std/assembly/index.d.ts", "utf8");
  writeFileSync("build/assemblyscript.d.ts", declarations.replace("type v128 = object", "type v128 = number"));
}

/** The compiler is slow to load, and an up-to-date build does without it. */
async function runCompiler(target: Target): Promise<string> {
  const { compileDialect } = await import("./dialect.js");
  const { describeLayout } = await import("./layout.js");
  return compileDialect(["--target", target], describeLayout);
}

/** Compiles build/<target>.wasm, unless it is up to date. The release build also writes the host's generated files. */
export async function compileKernel(target: Target): Promise<void> {
  const [stamp, wanted] = [`build/${target}.stamp`, fingerprint()];
  const complete = existsSync(stamp) && (target !== "release" || existsSync(GENERATED));
  if (complete && readFileSync(stamp, "utf8") === wanted) return;

  const layout = await runCompiler(target);
  if (target === "release") {
    const encoded = JSON.stringify(encodeBytes(readFileSync("build/release.wasm")));
    mkdirSync(GENERATED, { recursive: true });
    writeFileSync(`${GENERATED}/layout.ts`, layout);
    writeFileSync(`${GENERATED}/binary.ts`, `export const KERNEL = ${encoded};\n`);
    writeFileSync(`${GENERATED}/release.ts`, `export const RELEASE: string = "${wanted}";\n`);
    writeCompilerTypes();
  }
  writeFileSync(stamp, wanted);
}
