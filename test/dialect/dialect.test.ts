/** Compiles small programs in the kernel's dialect, and runs them. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileDialect } from "../../scripts/kernel/dialect.js";

const PRELUDE = `
import { copyRecord, overlay, recordAfter } from "../../assembly/math/rows";
import { Column } from "../../assembly/memory/column";

@unmanaged class Short { a: f32; b: f32; }
@unmanaged class Long { a: f32; b: f32; c: f32; d: f32; e: f32; f: f32; g: f32; h: f32; }
const rows = changetype<Column<Long>>(memory.data(8 * 32, 16));
/** Word w of row r is 10 r + w. */
for (let word = 0; word < 64; word++) store<f32>(rows.addressOf(0) + word * 4, <f32>(<i32>(word >> 3) * 10 + (word & 7)));
export function wordAt(row: i32, word: i32): f32 { return load<f32>(rows.addressOf(row) + word * 4); }

/** @registers */
namespace pair { export let low: i32; export let high: i32; }
`;

async function compile(source) {
  mkdirSync("build", { recursive: true });
  const folder = mkdtempSync("build/dialect-");
  try {
    writeFileSync(`${folder}/main.ts`, PRELUDE + source);
    writeFileSync(`${folder}/asconfig.json`, "{}");
    const options = ["--enable", "simd", "--runtime", "stub", "--noAssert", "--disableWarning", "112"];
    const files = ["--config", `${folder}/asconfig.json`, "--outFile", `${folder}/main.wasm`];
    await compileDialect([`${folder}/main.ts`, ...options, ...files], () => null);
    const module = new WebAssembly.Module(readFileSync(`${folder}/main.wasm`));
    return new WebAssembly.Instance(module, { env: { abort() {} } }).exports;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("operators, gathers, scatters and registers compute what they say", async () => {
  const kernel = await compile(`
    export function arithmetic(x: f32, y: f32): f32 {
      const a = f32x4(0, x, 0, 0);
      const b = f32x4(1, y, 1, 1);
      return f32x4.extract_lane(-(a + b) * (a - b) / b, 1);
    }
    export function gathered(): f32 {
      const { d, a: first } = rows.gather(i32x4(5, 2, 7, 0));
      const { g } = rows.gatherRun(3);
      return f32x4.extract_lane(d * f32x4.splat(1e4) + first * f32x4.splat(100) + g, 1);
    }
    export function single(): f32 { return f32x4.extract_lane(rows.gather(i32x4(5, 2, 7, 0)).f, 2); }
    export function lane(): i32 { return laneIndex<Long>("g"); }
    export function scatter(): void {
      const e = f32x4(-1, -2, -3, -4);
      assertLayout<Long>("e", "f", "g");
      rows.scatter(i32x4(6, 1, 0, 3), { e, f: e + e, g: e * e, h: -e });
    }
    /** @inline */
    function split(value: i32): void { pair.low = value & 255; pair.high = value >> 8; }
    function inner(): i32 { split(0x0909); return pair.low; }
    export function registers(): i32 { split(0x0102); return inner() * 100 + pair.high * 10 + pair.low; }
  `);
  expect(kernel.arithmetic(5, 2)).toBe(-10.5);
  expect(kernel.gathered()).toBe(23_20_46);
  expect(kernel.single()).toBe(75);
  expect(kernel.lane()).toBe(2);
  expect(kernel.registers()).toBe(912);
  kernel.scatter();
  expect([3, 4, 5, 6, 7].map((word) => kernel.wordAt(1, word))).toEqual([13, -2, -4, 4, 2]);
});

const ROWS = "i32x4.splat(0)";

test.each([
  [
    "a register that is never set",
    "export function f(): i32 { return pair.low; }",
    /reads .*pair\.low, but never sets it/,
  ],
  [
    "a write to a register that its caller cannot see",
    "function set(): void { pair.low = 2; } export function f(): i32 { pair.low = 1; set(); return pair.low; }",
    /set writes .*pair, and the write is lost/,
  ],
  [
    "a write that comes after the last read",
    "function bump(): void { pair.low = 0; pair.low += 1; } export function f(): i32 { pair.low = 1; bump(); return pair.low; }",
    /bump writes .*pair, and the write is lost/,
  ],
  [
    "a field that the record lacks",
    `export function f(): void { const { z } = rows.gather(${ROWS}); }`,
    /no property 'z'/,
  ],
  [
    "a gather across two vectors",
    `export function f(): void { const { d, e } = rows.gather(${ROWS}); }`,
    /must lie in one vector/,
  ],
  [
    "a gather that is kept whole",
    `export function f(): void { const all = rows.gather(${ROWS}); }`,
    /main\.ts:\d+: destructure a gather/,
  ],
  [
    "a scatter out of order",
    `export function f(): void { const a = ${ROWS}; rows.scatter(a, { a, c: a, b: a, d: a }); }`,
    /must be words in a row/,
  ],
  [
    "a layout that does not hold",
    'export function f(): void { assertLayout<Long>("b", "c"); }',
    /must be words in a row/,
  ],
  [
    "a record over a shorter one",
    "export function f(): void { overlay<Short, Long>(changetype<Short>(0)); }",
    /laid over a shorter one/,
  ],
  [
    "a record after a ragged one",
    "export function f(): void { recordAfter<Short, Long>(changetype<Short>(0)); }",
    /whole vectors/,
  ],
  [
    "a copy of a ragged record",
    "export function f(): void { copyRecord(changetype<Short>(0), changetype<Short>(0)); }",
    /whole vectors/,
  ],
])("the build refuses %s", async (_, source, message) => {
  await expect(compile(source)).rejects.toThrow(message);
});
