// Builds the package. `--quick` leaves out the debug kernel and the types; `--profile` adds a kernel with names.
import { bundleHost, emitTypes } from "./bundle.js";
import { compileKernel } from "./kernel/compile.js";

const quick = process.argv.includes("--quick");

await compileKernel("release");
if (!quick) await compileKernel("debug");
if (process.argv.includes("--profile")) await compileKernel("profile");
await bundleHost();
if (!quick) emitTypes();
