import type { Result } from "./types.js";

/** Anything can be thrown, even what cannot be turned into text. */
export function messageOf(thrown: unknown): string {
  try {
    const message = (thrown as Error | null | undefined)?.message;
    return typeof message === "string" && message !== "" ? message : String(thrown) || "an empty error was thrown";
  } catch {
    return "an object with no message was thrown";
  }
}

export const failed = (id: string, thrown: unknown): Result => ({ id, error: messageOf(thrown) });
