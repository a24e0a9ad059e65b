import { deflateSync, gzipSync } from "node:zlib";
import { PhysicsError } from "thud2d";
import { readLevels } from "thud2d/levels";
import { expect, test } from "vitest";
import { bytesOf, csvLayer, ldtk, objects, packedLayer, props, read, tileset, tmj, tmx, zstd } from "./files.js";

const SIX = bytesOf([1, 2, 3, 4, 5, 6]);
const ZEROS = Buffer.alloc(2 ** 23);
const WIDE_WINDOW = Buffer.from(zstd(SIX)).fill(20 << 3, 5, 6);

async function expectRefusal(promise, code, cause) {
  const error = await promise.catch((error) => error);
  expect(error).toBeInstanceOf(PhysicsError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
}

test.each([
  [
    "a missing tileset",
    tmx('<tileset firstgid="1" source="gone.tsx"/>'),
    /maps\/gone\.tsx: the file cannot be read: no such/,
  ],
  [
    "a missing template",
    tmx(objects('<object id="7" template="gone.tx"/>')),
    /object 7: maps\/gone\.tx: the file cannot be read/,
  ],
  [
    "a missing level",
    ldtk("Free", [{ identifier: "A", externalRelPath: "A.ldtkl" }]),
    /level "A": maps\/A\.ldtkl: the file cannot/,
  ],
  ["a map as its own tileset", tmx('<tileset firstgid="1" source="bad.map"/>'), /not a Tiled tileset/],
  ["a tileset as the map", tileset(""), /neither a Tiled map nor an LDtk project, but a Tiled tileset/],
  ["other JSON", { hello: 1 }, /neither a Tiled map/],
  ["a server's fallback page", "<!DOCTYPE html><script defer></script>", /web page/],
  ["an empty file", "\n", /empty/],
  ["cut-off XML", tmx(csvLayer("a", [[1, 2]])).slice(0, -20), /cut off or is not valid XML.*line \d/],
  ["cut-off JSON", JSON.stringify(tmj({})).slice(0, -5), /cut off or is not valid JSON/],
  [
    "too few tiles",
    tmx('<layer name="a"><data encoding="csv">1,2</data></layer>'),
    /layer "a": data holds 2 tiles.* 6/,
  ],
  ["a gap among tiles", tmx(csvLayer("a", [[1, "", 2]])), /data\[1\] must be a whole number/],
  ["bad base64", tmx('<layer><data encoding="base64">@@</data></layer>'), /base64/],
  ["an unknown compression", tmx(packedLayer("lzma", SIX)), /compression must be .*"lzma"/],
  ["too few bytes", tmx(packedLayer("zlib", deflateSync(SIX.subarray(4)))), /holds 20 bytes.* 24/],
  ["cut-off zlib", tmx(packedLayer("zlib", deflateSync(SIX).subarray(0, 12))), /cut off/],
  ["cut-off zstd", tmx(packedLayer("zstd", zstd(SIX).subarray(0, 20))), /cut off/],
  ["swelling zlib", tmx(packedLayer("zlib", deflateSync(ZEROS))), /inflates past its stated size of 24/],
  ["swelling gzip", tmx(packedLayer("gzip", gzipSync(ZEROS))), /inflates past/],
  ["swelling zstd", tmx(packedLayer("zstd", zstd(SIX, [0, 1000]))), /inflates past/],
  ["a huge zstd window", tmx(packedLayer("zstd", Buffer.concat([zstd([0, 4]), WIDE_WINDOW]))), /window of 1073741824/],
  ["a bad coordinate", tmx(objects('<object name="pit" x="1,5"/>')), /layer "things": object "pit": x must be .*"1,5"/],
  [
    "a bad property",
    tmx(tileset(`<tile id="0">${props({ Friction: "lots" })}</tile>`) + csvLayer("a", [[1]])),
    /tile 1: property "Friction"/,
  ],
  ["endless groups", tmx("<group>".repeat(200) + "</group>".repeat(200)), /nested more than 100/],
  ["nesting past the stack", tmx("<a>".repeat(50_000) + "</a>".repeat(50_000)), /not valid XML/],
  ["XML entities", `<!DOCTYPE map [<!ENTITY a "aaaa">]><map name="&a;"/>`, /not valid XML/],
])("%s is refused with the file and the cause", (_, file, cause) =>
  expectRefusal(read({ "maps/bad.map": file }), "bad-file", new RegExp(`^maps/bad\\.map: .*${cause.source}`)),
);

test.each(["isometric", "staggered", "hexagonal", "oblique"])("an %s map is unsupported", (orientation) =>
  expectRefusal(read({ "a.tmj": tmj({ orientation }) }), "unsupported", new RegExp(`^a.tmj: .*${orientation}`)),
);

test("a stated size past the limit is refused before anything is unpacked", () =>
  expectRefusal(
    read({ a: tmj({ width: 1e6, height: 1e6, layers: [{ type: "tilelayer", data: "AAAA" }] }) }),
    "limit",
    /8192/,
  ));

test("bad arguments are refused", async () => {
  await expectRefusal(readLevels(5), "invalid-argument", /location/);
  await expectRefusal(readLevels("a", { reed() {} }), "invalid-argument", /reed/);
  await expectRefusal(readLevels("a", { read: "yes" }), "invalid-argument", /read must be a function/);
});
