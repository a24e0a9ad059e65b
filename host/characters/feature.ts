import type { Feature } from "../core/feature.js";
import { CHARACTERS, type CharacterHandle } from "./character.js";
import { charactersInScene } from "./scene.js";

export const characterFeature: Feature<CharacterHandle> = { table: CHARACTERS, scene: charactersInScene };
