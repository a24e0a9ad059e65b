/** Runs every `js` block of the README and the manual as a module of its own, and checks what it says it prints. */
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Inside the package, so that an example can import it by name. */
const SCRATCH = join(ROOT, "build", "examples");

function examplesOf(page) {
  const text = readFileSync(join(ROOT, page), "utf8");
  return Array.from(text.matchAll(/^ *```js\r?\n(.*?)^ *```/gms), ({ 1: code, index }) => ({
    name: `${page}:${text.slice(0, index).split("\n").length}`,
    code,
  }));
}

/** Makes the `console.log` before each `// =>` put a label in front of what it prints. */
function labelClaims(code) {
  const claims = [];
  const source = code.replace(/console\.log\(((?:(?!console\.log\().)*?)\/\/ => ([^\r\n]*)/gs, (_, rest, claim) => {
    claims.push(`claim ${claims.length}: ${claim.trim()}`);
    return `console.log("claim ${claims.length - 1}:", ${rest}`;
  });
  return { source, claims };
}

async function check({ name, code }) {
  const { source, claims } = labelClaims(code);
  expect(claims.length, "each `// =>` must follow a console.log").toBe(code.split("// => ").length - 1);
  const cwd = join(SCRATCH, name.replace(/\W/g, "-"));
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "example.mjs"), source);
  const env = { ...process.env, FORCE_COLOR: "0" };
  const { stdout } = await promisify(execFile)(process.execPath, ["example.mjs"], { cwd, env, timeout: 60_000 });
  const printed = new Set(stdout.split(/\r?\n/).filter((line) => line.startsWith("claim ")));
  expect([...printed].sort()).toEqual(claims.sort());
}

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((file) => `docs/${file}`)];
const examples = pages.filter((page) => page.endsWith(".md") && existsSync(join(ROOT, page))).flatMap(examplesOf);

test.concurrent.each(examples.map((example) => [example.name, example]))("the example at %s runs", (_, example) =>
  check(example),
);

test.each([
  ["prints something else", "console.log(1 + 1); // => 3"],
  ["never prints", "if (false) console.log(2); // => 2"],
  ["throws", "missing();"],
])("an example that %s is caught", (name, code) => expect(check({ name, code })).rejects.toThrow());
