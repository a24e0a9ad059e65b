import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  bytesOf,
  csvLayer,
  FLIP,
  objects,
  packedLayer,
  props,
  read,
  readTmx,
  shapedTile,
  tileset,
  tmj,
  tmx,
  zstd,
} from "./files.js";

const IDS = [1, 0, 300, FLIP.h + 2, 0, FLIP.h + FLIP.v + FLIP.d + 70_000];
const PACKED = {
  "": bytesOf(IDS),
  zlib: deflateSync(bytesOf(IDS)),
  gzip: gzipSync(bytesOf(IDS)),
  zstd: zstd(bytesOf(IDS)),
};
const near = (x, y) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
const box = (width, height) => ({ type: "box", width, height });
const readObject = async (xml, before = "") => (await readTmx(before + objects(xml))).objects[0];

describe("tile data", () => {
  const jsonLayer = (fields) =>
    tmj({ layers: [{ type: "tilelayer", name: "ground", width: 3, height: 2, ...fields }] });
  test.each([
    ["CSV", tmx(csvLayer("ground", [IDS.slice(0, 3), IDS.slice(3)]))],
    [
      "elements",
      tmx(
        `<layer name="ground"><data>${IDS.map((id) => (id ? `<tile gid="${id}"/>` : "<tile/>")).join("")}</data></layer>`,
      ),
    ],
    ["a JSON list", jsonLayer({ data: IDS })],
    ["signed numbers", jsonLayer({ data: IDS.map((id) => id | 0) })],
    ...Object.entries(PACKED).flatMap(([compression, bytes]) => [
      [`base64 ${compression} in XML`, tmx(packedLayer(compression, bytes))],
      [`base64 ${compression} in JSON`, jsonLayer({ encoding: "base64", compression, data: bytes.toString("base64") })],
    ]),
  ])("reads from %s", async (_, file) => {
    const [level] = await read({ "maps/cave.any": file });
    const tiles = Uint32Array.from(IDS);
    expect(level).toMatchObject({ name: "cave", bounds: { minX: 0, minY: 0, maxX: 48, maxY: 32 } });
    expect(level.tileLayers).toEqual([
      {
        name: "ground",
        x: 0,
        y: 0,
        width: 3,
        height: 2,
        tileSize: { x: 16, y: 16 },
        tiles,
        legend: {},
        properties: {},
      },
    ]);
  });

  test("inflates in many pieces", async () => {
    const ids = Array.from({ length: 40_000 }, (_, i) => 1 + ((i * i) % 9973));
    for (const [compression, pack] of Object.entries({ zlib: deflateSync, gzip: gzipSync })) {
      const [level] = await read({
        map: jsonLayer({ width: 200, height: 200, compression, data: pack(bytesOf(ids)).toString("base64") }),
      });
      expect(level.tileLayers[0].tiles.join()).toBe(ids.join());
    }
  });

  test("drops the hexagonal flag, and flags on an empty cell", async () => {
    const level = await readTmx(
      tileset(`<tile id="0">${props({ friction: 2 })}</tile>`) + csvLayer("a", [[0x1000_0001, FLIP.h]]),
    );
    expect(level.tileLayers[0]).toMatchObject({ tiles: Uint32Array.of(1, 0), legend: { 1: { friction: 2 } } });
  });

  test("puts each cell of an infinite map where its chunk says, however far apart", async () => {
    const coordinate = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.constantFrom(-90_000, 70_000));
    const places = fc.uniqueArray(fc.tuple(coordinate, coordinate), { selector: String, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(places, async (places) => {
        const chunks = places.map(
          ([x, y], i) => `<chunk x="${2 * x}" y="${2 * y}" width="2" height="2">0,${i + 1},0,0</chunk>`,
        );
        const level = await readTmx(
          `<layer width="1" height="1"><data encoding="csv">${chunks.join("")}</data></layer>`,
          'infinite="1"',
        );
        const found = [];
        for (const { x, y, width, tiles } of level.tileLayers) {
          tiles.forEach((id, i) => {
            if (id) found[id - 1] = [x + 16 * (i % width), y + 16 * Math.floor(i / width)];
          });
        }
        expect(found).toEqual(places.map(([x, y]) => [32 * x + 16, 32 * y]));
      }),
    );
  });
});

test("groups add their offsets, and hand down physical properties", async () => {
  const inner = csvLayer("deep", [[1]], props({ FRICTION: 0.1 })) + objects('<object x="1" y="2"><point/></object>');
  const level = await readTmx(
    `<group offsetx="10" offsety="20">${props({ friction: 0.9, sensor: true, note: "mine" })}
      <imagelayer name="sky"/><group offsetx="-3" offsety="0.5">${inner}</group></group>`,
  );
  expect(level.tileLayers).toMatchObject([{ name: "deep", x: 7, y: 20.5 }]);
  expect(level.tileLayers[0].properties).toEqual({ FRICTION: "0.1", sensor: "true" });
  expect(level.objects).toMatchObject([{ x: 8, y: 22.5, shapes: [], layer: "things" }]);
});

test("properties keep their types, in XML and in both forms of JSON", async () => {
  const values = {
    n: 3,
    f: 0.5,
    on: true,
    s: "7",
    lines: "a\nb",
    stats: { hp: 2 },
    drops: [1, "key"],
    ["__proto__"]: "x",
  };
  const xml = `<properties><property name="n" type="int" value="3"/><property name="f" type="float" value="0.5"/>
    <property name="on" type="bool" value="true"/><property name="s" value="7"/><property name="lines">a\r\nb</property>
    <property name="stats" type="class"><properties><property name="hp" type="int" value="2"/></properties></property>
    <property name="drops" type="list"><item type="int" value="1"/><item value="key"/></property>
    <property name="__proto__" value="x"/></properties>`;
  const listed = Object.entries(values).map(([name, value]) =>
    Array.isArray(value) ? { name, type: "list", value: value.map((value) => ({ value })) } : { name, value },
  );
  for (const map of [tmx(xml), tmj({ properties: listed }), tmj({ properties: values })]) {
    expect(Object.entries((await read({ map }))[0].properties)).toEqual(Object.entries(values));
  }
});

describe("objects", () => {
  const sized = (width, height, inner = "") =>
    `<object x="100" y="50" width="${width}" height="${height}">${inner}</object>`;
  test.each([
    ["rectangle", sized(40, 20), 120, 60, [box(40, 20)]],
    ["circle", sized(20, 20, "<ellipse/>"), 110, 60, [{ type: "circle", radius: 10 }]],
    ["wide capsule", sized(40, 10, "<capsule/>"), 120, 55, [{ type: "capsule", halfHeight: 15, radius: 5, axis: "x" }]],
    ["tall capsule", sized(10, 40, "<capsule/>"), 105, 70, [{ type: "capsule", halfHeight: 15, radius: 5, axis: "y" }]],
    ["flat rectangle", sized(40, 0), 120, 50, [{ type: "polyline", vertices: [near(-20, 0), near(20, 0)] }]],
    ["rectangle with no size", sized(0, 0), 100, 50, []],
    ["text", sized(40, 20, "<text>Hello</text>"), 120, 60, []],
    [
      "polygon",
      sized(0, 0, '<polygon points="0,0 9,0 9,0 0,-5 0,0"/>'),
      100,
      50,
      [{ type: "polygon", vertices: [near(0, 0), near(9, 0), near(0, -5)] }],
    ],
    [
      "polyline",
      sized(0, 0, '<polyline points="0,0 0,0 9,1"/>'),
      100,
      50,
      [{ type: "polyline", vertices: [near(0, 0), near(9, 1)] }],
    ],
  ])("a %s is placed as a body would be", async (_, xml, x, y, shapes) => {
    expect(await readObject(xml)).toMatchObject({ x, y, angle: 0, shapes: shapes.map((shape) => ({ shape })) });
  });

  test("an object turns clockwise about its own corner", async () => {
    const object = await readObject(
      '<object id="4" class="ramp" x="100" y="50" width="40" height="20" rotation="30"/>',
    );
    const [c, s] = [Math.sqrt(3) / 2, 0.5];
    expect(object).toMatchObject({
      id: 4,
      type: "ramp",
      angle: expect.closeTo(Math.PI / 6),
      ...near(100 + 20 * c - 10 * s, 50 + 20 * s + 10 * c),
    });
  });

  test("an ellipse becomes a polygon that keeps within a quarter of a pixel", async () => {
    const { vertices } = (await readObject(sized(120, 40, "<ellipse/>"))).shapes[0].shape;
    const radius = (x, y) => Math.hypot(x / 60, y / 20);
    vertices.forEach((a, i) => {
      const b = vertices.at(i - 1);
      expect(radius(a.x, a.y)).toBeCloseTo(1, 5);
      expect(radius((a.x + b.x) / 2, (a.y + b.y) / 2)).toBeGreaterThan(1 - 0.25 / 60);
    });
  });

  test("a polygon that crosses itself is split where it does", async () => {
    const { shapes } = await readObject('<object><polygon points="0,0 20,20 0,20 20,0"/></object>');
    expect(shapes.map(({ shape }) => shape.vertices.map(({ x, y }) => `${x},${y}`).sort())).toEqual([
      ["0,0", "10,10", "20,0"],
      ["0,20", "10,10", "20,20"],
    ]);
  });

  test.each([
    ["unspecified", 116, 46],
    ["topleft", 116, 54],
    ["center", 100, 50],
    ["bottom", 100, 46],
    ["topright", 84, 54],
  ])("a tile object is anchored %s", async (alignment, x, y) => {
    const set = tileset("", `firstgid="1" tilewidth="16" tileheight="16" objectalignment="${alignment}"`);
    expect(await readObject('<object gid="1" x="100" y="50" width="32" height="8"/>', set)).toMatchObject({
      x,
      y,
      shapes: [{ shape: box(32, 8) }],
    });
  });

  test("a tile object stretches, flips and inherits from its tile", async () => {
    const set = tileset(
      `<tile id="0" type="crate">${props({ hp: 1, loot: "gem" })}<objectgroup><object width="4" height="8"/></objectgroup></tile>`,
    );
    const object = await readObject(
      `<object gid="${FLIP.h + 1}" y="48" width="32" height="48">${props({ hp: 5 })}</object>`,
      set,
    );
    expect(object).toMatchObject({ type: "crate", x: 16, y: 24, properties: { hp: "5", loot: "gem" } });
    expect(object.shapes).toEqual([{ shape: box(8, 24), offset: { x: 12, y: -12 } }]);
  });

  test("a tile of an image collection has its own size, and can keep its aspect", async () => {
    const set = tileset(
      '<tile id="5"><image width="10" height="30"/></tile>',
      'firstgid="1" fillmode="preserve-aspect-fit"',
    );
    const level = await readTmx(set + objects('<object gid="6"/><object gid="6" width="60" height="60"/>'));
    expect(level.objects).toMatchObject([
      { x: 5, y: -15, shapes: [{ shape: box(10, 30) }] },
      { x: 30, y: -30, shapes: [{ shape: box(20, 60) }] },
    ]);
  });

  test("a template's id counts from its own tileset, and an instance's from the map's", async () => {
    const instances = `<object template="../parts/coin.tx" x="8" y="16" width="32">${props({ value: 9 })}</object>
      <object template="../parts/coin.tx" gid="2" name="odd"/><object template="../parts/ball.tj"/>`;
    const [level] = await read({
      "game/maps/a.tmx": tmx(tileset('<tile id="1" type="wall"/>') + objects(instances)),
      "game/parts/coin.tx": `<template><tileset firstgid="1" source="sets/items.tsj"/>
        <object name="coin" gid="2" width="16" height="16">${props({ value: 1, sensor: true })}</object></template>`,
      "game/parts/ball.tj": { type: "template", object: { ellipse: true, width: 6, height: 6, type: "ball" } },
      "game/parts/sets/items.tsj": {
        type: "tileset",
        tilewidth: 16,
        tileheight: 16,
        tiles: [{ id: 1, type: "pickup" }],
      },
    });
    expect(level.objects).toMatchObject([
      {
        name: "coin",
        type: "pickup",
        x: 24,
        y: 8,
        shapes: [{ shape: box(32, 16) }],
        properties: { value: "9", sensor: "true" },
      },
      { name: "odd", type: "wall" },
      { type: "ball", shapes: [{ shape: { type: "circle", radius: 3 } }] },
    ]);
  });
});

describe("the legend", () => {
  const legendOf = async (sets, ids) => (await readTmx(sets + csvLayer("a", [ids]))).tileLayers[0].legend;

  test("an id belongs to the tileset with the largest first id not above it", async () => {
    const set = (first) => tileset(`<tile id="1">${props({ friction: first })}</tile>`, `firstgid="${first}"`);
    expect(await legendOf(set(20) + set(1) + set(3), [1, 2, 3, 4, 21])).toEqual({
      2: { friction: 1 },
      4: { friction: 3 },
      21: { friction: 20 },
    });
  });

  test.each([
    [0, 4, 2, -5, -7],
    [FLIP.h, 4, 2, 5, -7],
    [FLIP.v, 4, 2, -5, 7],
    [FLIP.d, 2, 4, -7, -5],
    [FLIP.d + FLIP.h, 2, 4, 7, -5],
    [FLIP.d + FLIP.v, 2, 4, -7, 5],
    [FLIP.d + FLIP.h + FLIP.v, 2, 4, 7, 5],
  ])("flags %d flip a shape diagonally first", async (flags, width, height, x, y) => {
    const legend = await legendOf(tileset(shapedTile(0, '<object x="1" width="4" height="2"/>')), [flags + 1]);
    expect(legend[flags + 1]).toEqual({ shapes: [{ shape: box(width, height), offset: { x, y } }] });
  });

  test("shapes that are whole cells or slopes are given as those", async () => {
    const set = tileset(
      shapedTile(0, '<object width="16" height="16"/>') +
        shapedTile(1, '<object y="16"><polygon points="0,0 16,-8 16,0"/></object>') +
        shapedTile(2, '<object x="3" y="3"><point/></object>') +
        `<tile id="3">${props({ Slope: "0, 1" })}</tile>`,
    );
    expect(await legendOf(set, [1, 2, FLIP.h + 2, FLIP.v + 2, 3, FLIP.d + FLIP.h + 4])).toEqual({
      2: { slope: [0, 0.5] },
      [FLIP.h + 2]: { slope: [0.5, 0] },
      [FLIP.v + 2]: { slope: [0, 0.5], ceiling: true },
      [FLIP.d + FLIP.h + 4]: { slope: [1, 0] },
    });
  });

  test("a large tile stands on its cell's bottom-left corner, unless it is fitted to the grid", async () => {
    const inner = `<tileoffset x="2" y="0"/>${shapedTile(0, '<object y="24" width="8" height="8"/>')}`;
    const set = (more) => tileset(inner, `firstgid="1" tilewidth="32" tileheight="32" ${more}`);
    expect((await legendOf(set(""), [1]))[1].shapes).toEqual([{ shape: box(8, 8), offset: { x: -2, y: 4 } }]);
    expect((await legendOf(set('tilerendersize="grid"'), [1]))[1].shapes).toEqual([
      { shape: box(4, 4), offset: { x: -5, y: 6 } },
    ]);
  });

  test("where some tiles are marked as colliding, the plain ones are scenery", async () => {
    const marked = (value) =>
      tileset(`<tile id="0">${props({ collides: value })}</tile><tile id="1">${props({ one_way: true })}</tile>`);
    expect(await legendOf(marked(true), [1, 2, 3])).toEqual({ 2: { oneWay: true }, 3: "empty" });
    expect(await legendOf(marked(false), [1, 2, 3])).toEqual({ 1: "empty", 2: { oneWay: true } });
  });

  test("tiles with equal classes and properties share their data", async () => {
    const legend = await legendOf(
      tileset([0, 1].map((id) => `<tile id="${id}" type="spikes">${props({ harm: 2 })}</tile>`).join("")),
      [1, 2],
    );
    expect(legend[1].data).toEqual({ type: "spikes", properties: { harm: "2" } });
    expect(legend[2].data).toBe(legend[1].data);
  });

  test("old JSON lists tiles by id", async () => {
    const tilesets = [{ firstgid: 1, tiles: { 0: { type: "ice" } }, tileproperties: { 0: { friction: 0 } } }];
    const [level] = await read({ map: tmj({ tilesets, layers: [{ type: "tilelayer", data: [1, 0, 0, 0, 0, 0] }] }) });
    expect(level.tileLayers[0].legend).toMatchObject({ 1: { friction: 0, data: { type: "ice" } } });
  });
});
