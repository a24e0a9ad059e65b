import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { Random } from "thud2d/math";

export const DEBUG_KERNEL = fileURLToPath(new URL("../../build/debug.wasm", import.meta.url));

/** A minute of play: keys that are held for a while, and now and then one of the scene's actions. */
export function record() {
  const random = new Random(2024);
  let keys = {};
  return Array.from({ length: 3600 }, (_, step) => {
    if (step % 20 === 0) keys = { moveX: random.int(-1, 1), moveY: random.int(-1, 1), jump: random.next() < 0.4 };
    return { ...keys, action: random.int(0, 120), x: random.range(60, 900), pick: random.int(0, 9999) };
  });
}

/** One ES module, with the built package inside it. Imports are relative to this folder. */
export function bundle(contents: string): string {
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  const options = { bundle: true, format: "esm", write: false, external: ["node:*"], tsconfigRaw: {} } as const;
  return buildSync({ stdin, ...options }).outputFiles[0].text;
}

export function replayInNode(recording, kernelFile?: string) {
  const input = bundle(`
    import { readFileSync } from "node:fs";
    import { replay } from "./replay.js";
    const file = ${JSON.stringify(kernelFile)};
    console.log(JSON.stringify(await replay(${JSON.stringify(recording)}, file && readFileSync(file))));`);
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" }));
}
