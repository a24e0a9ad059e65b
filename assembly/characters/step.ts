/** Before pairs are found: platforms carry their riders, and then each character moves. */
export function moveCharacters(): void {}

/** After the rigid bodies and soft bodies have moved, and before the events. */
export function settleCharacters(): void {}
