import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { readLevels } from "thud2d/levels";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { csvLayer, objects, props, read, tileset, tmx } from "./files.js";

const MAP = tmx(
  `<tileset firstgid="1" source="../art/ice #1%.tsx"/>${csvLayer("Höhle", [[1], [0]])}${objects("<object/>")}`,
);
const SET = tileset(`<tile id="0">${props({ friction: 0.25 })}</tile>`, "");
const inMemory = (map, set = SET) => read({ "my maps/a b.tmx": map, "art/ice #1%.tsx": set });
const expected = await inMemory(MAP);

const folder = mkdtempSync(join(tmpdir(), "levels-"));
const path = join(folder, "my maps", "a b.tmx");
for (const name of ["my maps", "art"]) mkdirSync(join(folder, name));
writeFileSync(path, MAP);
writeFileSync(join(folder, "art", "ice #1%.tsx"), SET);
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["a byte-order mark, as bytes", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["the Windows code page", (text) => Buffer.from(text, "latin1")],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["backslashes", (text) => text.replace("../art/", "..\\art\\")],
])("a file saved with %s reads the same", async (_, save) => {
  expect(expected[0].tileLayers).toMatchObject([{ name: "Höhle", legend: { 1: { friction: 0.25 } } }]);
  expect(await inMemory(save(MAP), save(SET))).toEqual(expected);
});

test("a path and a file URL read from disk", async () => {
  for (const location of [path, pathToFileURL(path), pathToFileURL(path).href])
    expect(await readLevels(location)).toEqual(expected);
  await expect(readLevels(folder)).rejects.toThrow(/not a file/);
});

test("an HTTP URL is fetched", async () => {
  const server = createServer((request, response) =>
    readFile(join(folder, decodeURIComponent(request.url.split("?")[0]))).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    ),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  expect(await readLevels(`${base}/my%20maps/a%20b.tmx?v=1.2`)).toEqual(expected);
  await expect(readLevels(`${base}/gone.tmx`)).rejects.toThrow(/gone\.tmx.*404/);
});

test.each([
  ["C:\\game\\maps\\a.tmx", "..\\t.tsx", "C:/game/t.tsx"],
  ["../a.tmx", "./../t.tsx", "../../t.tsx"],
  ["maps/a.tmx", "/sets/t.tsx", "/sets/t.tsx"],
  ["pack://game/maps/a.tmx", "//other/t.tsx", "pack://game/other/t.tsx"],
  ["pack://game/maps/a.tmx", "file:///t.tsx", "pack://game/maps/file%3A/t.tsx"],
])("from %s, %s is read at %s, once", async (base, source, target) => {
  const asked = [];
  const map = tmx([1, 9].map((first) => `<tileset firstgid="${first}" source="${source}"/>`).join(""));
  await readLevels(base, { read: async (location) => (asked.push(location) === 1 ? map : SET) });
  expect(asked).toEqual([base, target]);
});

test("CommonJS reads from disk, also where Node has no getBuiltinModule", () => {
  const script = `delete process.getBuiltinModule;
    require("thud2d/levels").readLevels(process.argv[1]).then(([level]) => console.log(level.name))`;
  expect(execFileSync(process.execPath, ["--input-type=commonjs", "-e", script, path], { encoding: "utf8" })).toBe(
    "a b\n",
  );
});

test("it bundles for a browser with no settings", async () => {
  const stdin = { contents: 'export * from "thud2d/levels"', resolveDir: process.cwd() };
  const { warnings, outputFiles } = await build({ stdin, bundle: true, write: false, format: "esm" });
  expect(warnings).toEqual([]);
  expect(outputFiles[0].text).not.toMatch(/^import /m);
});
