import { boolean, nonNegative, positive, range, withSchema } from "../input/check.js";
import { Layers } from "../input/layers.js";
import { type Given, type Option, Options, readNested, type Values } from "../input/options.js";
import { arraySchema } from "../input/schema.js";
import { frozenVector, scaled, type Units, whole } from "../input/values.js";
import type { Vec2 } from "../types/common.js";
import type { WorldOptions } from "../types/world.js";

/** The scale that every default and preset is given for. */
const DEFAULT_PIXELS_PER_METER = 50;

type Scale = Pick<Units, "scale">;

const SLEEP_OPTIONS = new Options({
  speed: { check: nonNegative, default: scaled(2.5) },
  time: { check: nonNegative, default: 0.5 },
} satisfies Record<keyof Extract<WorldOptions["sleep"], object>, Option>);

const sleepRule = withSchema(
  (value: unknown, name: string, scale: Scale): Values<typeof SLEEP_OPTIONS.rows> | false =>
    value !== false &&
    readNested(value === true ? {} : value, name, SLEEP_OPTIONS, (given) => SLEEP_OPTIONS.read(given, scale)),
  { anyOf: [boolean.schema, SLEEP_OPTIONS.schema()] },
);

const layerTable = withSchema((value: unknown): Layers => new Layers(value), {
  description: "Names are numbered as they first appear.",
  type: "object",
  additionalProperties: arraySchema({ type: "string" }),
});

export const WORLD_OPTIONS = new Options({
  gravity: { check: frozenVector, default: ({ scale }: Scale): Vec2 => Object.freeze({ x: 0, y: 980 * scale }) },
  pixelsPerMeter: { check: range(1e-3, 1e6), default: DEFAULT_PIXELS_PER_METER },
  stepRate: { check: range(1, 10_000), default: 60 },
  substeps: { check: whole(1, 256), default: 4 },
  sleep: { check: sleepRule, default: (scale: Scale) => SLEEP_OPTIONS.read({}, scale) },
  maxSpeed: { check: positive, default: scaled(20_000) },
  layers: { check: layerTable, default: new Layers(undefined) },
} satisfies Record<keyof WorldOptions, Option>);

/** A world's options, checked and with their defaults. */
export type Config = Readonly<Values<typeof WORLD_OPTIONS.rows>> & Units;

export function readConfig(value: unknown): Config {
  const given = WORLD_OPTIONS.only(value, "a world's options");
  const config = { scale: WORLD_OPTIONS.value("pixelsPerMeter", given.pixelsPerMeter) / DEFAULT_PIXELS_PER_METER };
  return WORLD_OPTIONS.read(given, config, config) as Config;
}

/** In full, since they scale every other default. */
export function describeConfig(config: Config, gravity: Vec2): Given {
  const options = Object.fromEntries(WORLD_OPTIONS.names.map((name) => [name, config[name as keyof Config]]));
  return { ...options, gravity, layers: config.layers.table };
}
