import { defineConfig } from "vite";

export default defineConfig({
  // Relative links, so that the site works from any folder of any static host.
  base: "./",
  build: { chunkSizeWarningLimit: 1000 },
});
