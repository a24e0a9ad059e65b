import { CALL_CLIFFS } from "./calls.js";
import type { Cliff } from "./cliff.js";
import { STEP_CLIFFS } from "./steps.js";

export const CLIFFS: Record<string, Cliff> = { ...STEP_CLIFFS, ...CALL_CLIFFS };
