import type { Registered } from "../core/registry.js";
import type { Character } from "../types/characters.js";

export type CharacterHandle = Registered & Character;
