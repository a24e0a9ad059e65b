import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need a browser, a Redis server or a packed install, and have their own commands.
    exclude: ["test/browser/**", "test/queue/**", "test/package/**"],
    setupFiles: ["test/setup.ts"],
    testTimeout: 120_000,
    // The tests run the built package, as users do.
    server: { deps: { external: [/\/dist\//] } },
  },
});
