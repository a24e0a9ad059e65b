import type { Registered } from "../core/registry.js";
import type { SoftBody } from "../types/soft.js";

export type SoftBodyHandle = Registered & SoftBody;
