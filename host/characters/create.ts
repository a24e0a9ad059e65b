import { buildBody } from "../bodies/create.js";
import { readBody } from "../bodies/options.js";
import { ORIGIN } from "../bodies/shapes.js";
import { orDefault } from "../core/config.js";
import type { Core } from "../core/core.js";
import { keptVector, oneOf, options } from "../input/check.js";
import { BodyFlag, CharacterFlag } from "../kernel/generated/layout.js";
import { kernel } from "../kernel/instance.js";
import type { Character, Platformer, TopDown } from "../types/characters.js";
import { CharacterHandle, exposeFeel, readUprightShape } from "./character.js";
import { COMMON, PLATFORMER, PLATFORMER_PRESETS, type Settings, TOP_DOWN, TOP_DOWN_PRESETS } from "./feel.js";
import { PlatformerHandle } from "./platformer.js";
import { TopDownHandle } from "./top-down.js";

/** What sets one kind of character apart. */
interface Breed {
  readonly noun: string;
  readonly Handle: typeof CharacterHandle;
  readonly flag: number;
  readonly settings: Settings;
  readonly presets: readonly string[];
  readonly known: readonly string[];
}

const BODY_OPTIONS = ["x", "y", "shape", "offset", "layer", "mask", "data", "tags", "mass"];

function breed(noun: string, Handle: Breed["Handle"], flag: number, own: Settings, presets: readonly string[]): Breed {
  const settings = { ...COMMON, ...own };
  exposeFeel(Handle.prototype, settings);
  const known = [...BODY_OPTIONS, ...Object.keys(settings), ...(presets.length ? ["preset"] : [])];
  return { noun, Handle, flag, settings, presets, known };
}

const CUSTOM = breed("a character", CharacterHandle, 0, {}, []);
const RUNNER = breed("a platformer", PlatformerHandle, CharacterFlag.Platformer, PLATFORMER, PLATFORMER_PRESETS);
const WALKER = breed("a top-down character", TopDownHandle, CharacterFlag.TopDown, TOP_DOWN, TOP_DOWN_PRESETS);

function readFeel(given: Readonly<Record<string, unknown>>, kind: Breed, scale: number): Record<string, number> {
  const { settings, presets } = kind;
  const preset = presets.length ? presets.indexOf(oneOf(orDefault(given.preset, "standard"), "preset", presets)) : 0;
  const feel: Record<string, number> = {};
  for (const name in settings) {
    const { values, scales, check } = settings[name];
    const value = given[name];
    feel[name] = value === undefined ? (values[preset] ?? values[0]) * (scales ? scale : 1) : check(value, name);
  }
  return feel;
}

function create(core: Core, value: unknown, kind: Breed): CharacterHandle {
  const given = options(value, `${kind.noun}'s options`, kind.known);
  const { x, y, layer, mask, data, tags } = given;
  const spec = readBody(
    { type: "kinematic", x, y, layer, mask, data, tags, mass: orDefault(given.mass, 1) },
    core.config,
  );
  const shape = readUprightShape(given.shape);
  const offset = keptVector(orDefault(given.offset, ORIGIN), "offset");
  const feel = readFeel(given, kind, core.config.scale);
  spec.flags |= BodyFlag.Character;
  spec.colliders = [{ shape, offset, angle: 0, surface: spec.surface, data: undefined }];

  const body = buildBody(core, spec, spec.x, spec.y);
  let row: number;
  try {
    row = kernel.createCharacter(body.row, body.traits.colliders[0].row, kind.flag);
  } catch (error) {
    body.destroy();
    throw error;
  }
  const character = new kind.Handle(core.characters, row, { body, feel }, undefined);
  body.changeTraits({ owner: character });
  for (const name in feel) character.sendFeel(name, feel[name]);
  return character;
}

export const createCharacter = (core: Core, given: unknown): Character => create(core, given, CUSTOM);
export const createPlatformer = (core: Core, given: unknown): Platformer =>
  create(core, given, RUNNER) as Character as Platformer;
export const createTopDown = (core: Core, given: unknown): TopDown =>
  create(core, given, WALKER) as Character as TopDown;
