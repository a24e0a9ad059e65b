/** `npm run check:imports`: holds the kernel to its order of folders, and the entry points to their one way into the core. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

/** A kernel folder imports only from the lines above its own. */
const KERNEL_ORDER = [
  ["math"],
  ["memory"],
  ["geometry", "spatial"],
  ["state"],
  ["tiles"],
  ["broad-phase"],
  ["queries"],
  ["collision"],
  ["constraints"],
  ["solver", "characters", "verlet"],
  ["world"],
  ["index"],
];

/** Anything else of the core would be bundled a second time, with a kernel of its own. */
const OPEN_TO_ENTRY_POINTS = /^host\/(internal|input\/.*|types\/.*|kernel\/generated\/layout)$/;

/** Paths start at the project's root, and have no extension. */
type Rule = (from: string, to: string) => string | undefined;

const folderOf = (path: string): string => path.split("/")[1];
const rankOf = (path: string): number => KERNEL_ORDER.findIndex((line) => line.includes(folderOf(path)));
const inEntryPoint = (path: string): boolean => existsSync(`host/${folderOf(path)}/index.ts`);
/** The command line is an entry point that is built on the others. */
const isCommandLine = (path: string): boolean => folderOf(path) === "cli";
const withoutExtension = (path: string): string => path.replace(/\.[jt]s$/, "");

const kernelRule: Rule = (from, to) => {
  if (!to.startsWith("assembly/")) return "the kernel imports nothing from outside assembly/";
  const unplaced = [from, to].find((path) => rankOf(path) < 0);
  if (unplaced) return `"${folderOf(unplaced)}" has no place in the order in scripts/check-imports.ts`;
  if (folderOf(from) === folderOf(to) || rankOf(to) < rankOf(from)) return;
  return `"${folderOf(to)}" does not come before "${folderOf(from)}"`;
};

const hostRule: Rule = (from, to) => {
  if (!to.startsWith("host/")) return to === "package.json" ? undefined : "the host imports no file from outside host/";
  if (folderOf(from) === folderOf(to)) return;
  if (isCommandLine(to)) return "nothing imports the command line";
  if (isCommandLine(from) && inEntryPoint(to)) return;
  if (!inEntryPoint(from) && !isCommandLine(from))
    return inEntryPoint(to) ? "the core imports no entry point" : undefined;
  if (!OPEN_TO_ENTRY_POINTS.test(to))
    return "an entry point imports only internal.js, input/, types/ and the generated layout";
};

function faultsIn(root: string, rule: Rule): string[] {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return files.flatMap((name) => {
    const file = `${root}/${name.replaceAll("\\", "/")}`;
    const source = readFileSync(file, "utf8");
    return ts.preProcessFile(source).importedFiles.flatMap(({ fileName, pos }) => {
      if (!fileName.startsWith(".")) return [];
      const fault = rule(withoutExtension(file), withoutExtension(posix.join(file, "..", fileName)));
      return fault ? [`${file}:${source.slice(0, pos).split("\n").length} imports ${fileName}: ${fault}`] : [];
    });
  });
}

const faults = [...faultsIn("assembly", kernelRule), ...faultsIn("host", hostRule)];
console.log(faults.join("\n") || "Every import is in order.");
process.exitCode = faults.length ? 1 : 0;
