import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** The main entry point with its kernel, as a user's bundler would ship it. Returns the file's path. */
export function bundlePackage(name: string, entry: string = "dist/esm/index.js"): string {
  const outfile = `build/gate/${name}.mjs`;
  buildSync({ entryPoints: [entry], outfile, bundle: true, minify: true, format: "esm", target: "es2022" });
  return outfile;
}

export const gzipped = (file: string): Buffer => gzipSync(readFileSync(file), { level: 9 });
