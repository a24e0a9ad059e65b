// Everything that the kernel asks of JavaScript.

export enum Refusal {
  OutOfMemory,
  TooManyPairs,
}

/** Throws a `PhysicsError`, and so never returns. Call it only while the state is whole. */
export declare function refuse(reason: Refusal): void;

/** Growth detaches the host's views of the memory. */
export declare function memoryGrew(): void;

/** Milliseconds, for profiling alone. */
export declare function now(): f64;

/** Runs the user's contact filters on a `PendingContact`. */
export declare function filterContact(contact: usize): bool;
