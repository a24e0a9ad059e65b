import { defineConfig } from "vitest/config";

const shared = {
  setupFiles: ["test/setup.ts"],
  testTimeout: 120_000,
  hookTimeout: 300_000,
  // The tests run the built package, as users do.
  server: { deps: { external: [/\/dist\//] } },
};

/** These need a browser, a Redis server or a packed install, and have commands of their own. */
const OUTSIDE_NODE = ["browser", "queue", "package"];
/** These start other processes, or measure memory or growth, so the debug kernel would add only time. */
const RELEASE_ONLY = ["batch", "cli", "levels", "scale", "docs", "dialect"];

const everyTest = ["test/**/*.test.ts"];
const inFolders = (folders: string[]): string[] => folders.map((folder) => `test/${folder}/**/*.test.ts`);

export default defineConfig({
  test: {
    projects: [
      { name: "release", include: everyTest, exclude: inFolders(OUTSIDE_NODE) },
      {
        name: "debug",
        include: everyTest,
        exclude: inFolders([...OUTSIDE_NODE, ...RELEASE_ONLY]),
        env: { KERNEL: "debug" },
      },
      { name: "fuzz", include: inFolders(["fuzz"]), env: { FUZZ_CALLS: "1000000" }, testTimeout: 3_600_000 },
      ...OUTSIDE_NODE.map((name) => ({ name, include: inFolders([name]), fileParallelism: false })),
    ].map((project) => ({ test: { ...shared, ...project } })),
  },
});
