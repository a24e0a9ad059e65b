import { mkdirSync } from "node:fs";
import { World } from "thud2d";
import { expect, test } from "vitest";
import { collect } from "../batch/support.js";
import { LDTK_PROJECT, parseLines, scene, TILED_MAP, workspace } from "./support.js";

function hashAfter(saved, steps) {
  const world = World.load(saved);
  world.step(steps);
  return world.hash();
}

test("a scene runs, with or without a byte-order mark", async () => {
  const text = JSON.stringify(scene(50), null, 2).replaceAll("\n", "\r\n");
  const files = { "a.json": text, "b.json": `\ufeff${text}`, "c.json": Buffer.from(`\ufeff${text}`, "utf16le") };
  const { thud2d } = workspace(files);
  for (const file of Object.keys(files)) {
    const { stdout } = await thud2d(`run ${file} --steps 90 --json`);
    expect(JSON.parse(stdout)).toMatchObject({ file, bodies: 2, hash: hashAfter(scene(50), 90) });
  }
});

test("a saved final scene continues exactly, and may replace its input", async () => {
  const { thud2d, read } = workspace({ "a.json": scene(50) });
  await thud2d("run a.json --steps 40 --save a.json");
  expect(hashAfter(read("a.json"), 50)).toBe(hashAfter(scene(50), 90));
});

test("a bad scene is named, with the place in it", async () => {
  const result = await workspace({ "bad.json": scene("fast") }).thud2d("run bad.json");
  expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^thud2d: bad.json: .*vx.*\n$/) });
});

test("a batch runs a folder of scenes and levels, in which a bad file fails alone", async () => {
  const { thud2d, path, write } = workspace({ "map.tmx": TILED_MAP, "game.ldtk": LDTK_PROJECT });
  mkdirSync(path("in"));
  write("in/a.json", scene(10));
  write("in/cut.json", "{");
  write("in/notes.txt", "not a scene");
  const { code, stdout } = await thud2d("batch in ./in/a.json map.tmx game.ldtk --steps 20 --scenes");
  const results = await collect(parseLines(stdout));
  expect(Object.keys(results).sort()).toEqual([
    "game.ldtk#Cave",
    "game.ldtk#Hall",
    "in/a.json",
    "in/cut.json",
    "map.tmx",
  ]);
  expect(code).toBe(1);
  expect(results["in/cut.json"].error).toContain("not valid JSON");
  expect(results["in/a.json"].hash).toBe(hashAfter(scene(10), 20));
  expect(hashAfter(results["in/a.json"].scene, 5)).toBe(hashAfter(scene(10), 25));
  const single = await thud2d("run game.ldtk --level Cave --steps 20 --json");
  expect(results["game.ldtk#Cave"].hash).toBe(JSON.parse(single.stdout).hash);
});
