import type { BodyHandle } from "../bodies/body.js";
import type { CharacterHandle } from "../characters/character.js";
import type { Core } from "../core/core.js";
import { TilemapHandle } from "../tiles/tilemap.js";
import {
  type DataOf,
  describeBody,
  describeCollider,
  describeDefaults,
  describeOwnCollider,
  describeState,
  unlessEmpty,
} from "./describe-bodies.js";
import { describeTilemap } from "./describe-tilemap.js";
import type { Given } from "./json.js";
import { describeSoftBody } from "./soft-bodies.js";

export const FORMAT = "thud2d-scene";
export const VERSION = 1;

function describeCharacter(character: CharacterHandle, dataOf: DataOf): Given {
  const { id, body } = character;
  const { kind, options, input } = character.describe();
  const [own, ...added] = body.traits.colliders;
  const { layer, mask, ...surface } = describeDefaults(body);
  const { tags, mass, ...state } = describeState(body);
  return {
    id,
    kind,
    ...options,
    mass,
    layer,
    mask,
    tags,
    data: dataOf(character),
    input,
    body: { ...state, ...surface, colliders: unlessEmpty(added.map((collider) => describeCollider(collider, dataOf))) },
    collider: describeOwnCollider(own, dataOf),
  };
}

/** Sorts bodies into a scene's three lists of what has one. They may be dead. */
export function describeBodies(bodies: readonly BodyHandle[], dataOf: DataOf): Given {
  const owners = bodies.flatMap((body) => body.traits.owner ?? []).sort((a, b) => rowOf(a) - rowOf(b));
  const characters = owners.filter((owner) => !(owner instanceof TilemapHandle)) as CharacterHandle[];
  return {
    bodies: bodies.filter((body) => !body.traits.owner).map((body) => describeBody(body, dataOf)),
    tilemaps: owners.filter((owner) => owner instanceof TilemapHandle).map((map) => describeTilemap(map, dataOf)),
    characters: characters.map((character) => describeCharacter(character, dataOf)),
  };
}

const rowOf = (owner: object): number => (owner as CharacterHandle).row;

/** The world's options are written in full, since they scale every other default. */
export function describeWorld(core: Core, dataOf: DataOf): Given {
  const { pixelsPerMeter, stepRate, substeps, sleep, maxSpeed, layers } = core.config;
  return {
    format: FORMAT,
    version: VERSION,
    world: { gravity: core.gravity, pixelsPerMeter, stepRate, substeps, sleep, maxSpeed, layers: layers.table },
    stepCount: core.stepCount,
    nextId: core.nextId,
    ...describeBodies(core.bodies.living(), dataOf),
    joints: core.joints.living().map((joint) => ({
      id: joint.id,
      a: joint.a?.id ?? null,
      b: joint.b.id,
      ...joint.describe(),
      data: dataOf(joint),
    })),
    softBodies: core.softBodies.living().map((soft) => describeSoftBody(soft, dataOf)),
  };
}
