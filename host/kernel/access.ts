/** Which world the kernel's calls act on, and whether it may be called at all. */

import { PhysicsError } from "../input/error.js";
import type { KernelExports } from "./generated/layout.js";
import { kernel, startKernel } from "./instance.js";

/** The address of the world that is entered, or 0. */
let entered = 0;
/** While a contact filter runs, the kernel is in the middle of a call. */
let filtering = false;

export function enterWorld(address: number): void {
  if (entered === address) return;
  kernel.enterWorld(address);
  entered = address;
}

/** For after a call that enters a world by itself, as creating and disposing do. */
export function forgetEnteredWorld(): void {
  entered = 0;
}

/** Until `endFiltering`, which takes what this returns, only properties may be read. */
export function startFiltering(): number {
  filtering = true;
  return entered;
}

export function endFiltering(interrupted: number): void {
  filtering = false;
  enterWorld(interrupted);
}

/** The kernel, for a call that needs no world. */
export function idleKernel(): KernelExports {
  if (filtering) throw new PhysicsError("busy", "a contact filter may only read properties");
  return startKernel();
}
