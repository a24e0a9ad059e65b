/** Soft bodies, to and from a scene. Tears and pins change one past what its creating call could say, so it is saved point by point. */
import { orDefault } from "../core/config.js";
import { between, oneOf, options } from "../input/check.js";
import {
  Hold,
  Knot,
  LinkBlock,
  LinkNotes,
  Point,
  Soft,
  SoftBodies,
  SoftLinks,
  SoftPoints,
  WorldState,
} from "../kernel/generated/layout.js";
import { f32, i32 } from "../kernel/instance.js";
import { follow } from "../kernel/rows.js";
import { buildSoftBody, createCloth, createRope } from "../soft/create.js";
import { readLinks, readPoints, readPressure, readSettings } from "../soft/options.js";
import { type SoftBodyHandle, substepsOf } from "../soft/soft-body.js";
import type { Data, Vec2 } from "../types/common.js";
import { type Builder, eachIn } from "./builder.js";
import { type DataOf, shortest, unless, unlessEmpty } from "./describe-bodies.js";
import type { Given } from "./json.js";

const LANES = 4;
const MESH_KEYS =
  "mass stiffness iterations damping tearAt radius friction layer mask data points links pressure area".split(" ");

function describePoints(soft: SoftBodyHandle): Given {
  const { core } = soft;
  const rate = substepsOf(soft.traits.settings, core) * core.config.stepRate;
  const attachments: Given[] = [];
  const points = Array.from({ length: soft.pointCount }, (_, point) => {
    const hold = core.ask().softHoldOf(soft.row, point);
    const [position, shift, before] = [SoftPoints.position, SoftPoints.shift, SoftPoints.before].map((column) =>
      soft.wordOf(column, point),
    );
    const knot = soft.wordOf(SoftPoints.knot, point, Knot.WORDS);
    const speed = (axis: Point): number | undefined =>
      hold === Hold.Pinned || hold === Hold.Attached
        ? undefined
        : unless((f32[shift + axis] - f32[before + axis]) * rate, 0);
    let place: Vec2 = { x: f32[position + Point.x], y: f32[position + Point.y] };
    if (hold === Hold.Attached || hold === Hold.Waiting) {
      const body = core.bodies.at(i32[knot + Knot.body]);
      const anchor = { x: f32[knot + Knot.anchorX], y: f32[knot + Knot.anchorY] };
      attachments.push({ point, body: body.id, anchor });
      if (hold === Hold.Attached) place = body.toWorld(anchor);
    }
    return {
      ...place,
      vx: speed(Point.x),
      vy: speed(Point.y),
      mass: shortest(f32[knot + Knot.mass]),
      pinned: unless(hold === Hold.Pinned, false),
    };
  });
  return { points, attachments: unlessEmpty(attachments) };
}

/** The whole ones, in the order that they were given. */
function describeLinks(soft: SoftBodyHandle): Given[] {
  const table = follow(soft.core.world + WorldState.softLinks);
  const first = soft.int(SoftBodies.soft, Soft.firstBlock);
  const links: Given[] = [];
  for (let lane = 0; lane < soft.int(SoftBodies.soft, Soft.linkBlocks) * LANES; lane++) {
    const row = first + Math.floor(lane / LANES);
    const block = follow(table + SoftLinks.block) + row * LinkBlock.WORDS + (lane % LANES);
    const notes = follow(table + SoftLinks.notes) + row * LinkNotes.WORDS + (lane % LANES);
    if (i32[notes + LinkNotes.numbers] < 0) continue;
    links[i32[notes + LinkNotes.numbers]] = {
      a: i32[block + LinkBlock.lanesA],
      b: i32[block + LinkBlock.lanesB],
      length: shortest(f32[block + LinkBlock.rest]),
      stiffness: unless(shortest(f32[notes + LinkNotes.stiffness]), 1),
    };
  }
  return links.filter(Boolean);
}

export function describeSoftBody(soft: SoftBodyHandle, dataOf: DataOf): Given {
  const { settings, wind, turbulence } = soft.traits;
  const pressure = shortest(soft.float(SoftBodies.soft, Soft.pressure));
  return {
    id: soft.id,
    ...settings,
    layer: soft.layer,
    mask: settings.mask === null ? undefined : soft.core.config.layers.listOf(settings.mask),
    wind,
    turbulence,
    ...(pressure && { pressure, area: soft.float(SoftBodies.soft, Soft.restArea) }),
    data: dataOf(soft),
    ...describePoints(soft),
    links: describeLinks(soft),
  };
}

/** Points that have a velocity were in motion, and are not first pulled to their links' lengths. */
function createMesh({ core }: Builder, kind: SoftBodyHandle["kind"], value: Given): SoftBodyHandle {
  const given = options(value, "a soft body", MESH_KEYS);
  const points = readPoints(given, ["vx", "vy"]);
  const spec = {
    settings: readSettings(given, kind, core),
    points,
    links: readLinks(given, points),
    pressure: readPressure(given, points),
    area: between(orDefault(given.area, 0), "area", -1e20, 1e20),
    attachments: [],
    data: given.data as Data,
  };
  return buildSoftBody(core, spec, kind === "softBody" && points.every(({ vx, vy }) => !vx && !vy));
}

function create(builder: Builder, kind: SoftBodyHandle["kind"], given: Given): SoftBodyHandle {
  if (kind === "softBody" || given.points !== undefined) return createMesh(builder, kind, given);
  if (kind === "cloth") return createCloth(builder.core, given);
  const endOf = (name: string): unknown => {
    const end = given[name] as Given | null | undefined;
    return end?.body === undefined ? end : { ...end, body: builder.body(end.body, `${name}.body`) };
  };
  return createRope(builder.core, { ...given, from: endOf("from"), to: endOf("to") });
}

export function addSoftBody(builder: Builder, { id, kind, wind, turbulence, attachments, ...rest }: Given): void {
  const soft = create(builder, oneOf(kind, "kind", ["rope", "cloth", "softBody"]), rest);
  builder.number(soft, id);
  if (wind !== undefined) soft.wind = wind as Vec2;
  if (turbulence !== undefined) soft.turbulence = turbulence as number;
  eachIn("attachments", attachments, (given) => {
    const { point, body, anchor } = options(given, "an attachment", ["point", "body", "anchor"]);
    soft.attach(point as number, builder.body(body, "body"), anchor as Vec2);
  });
}
