/** An error's message gathers the way to its cause as it travels outward: `cave.tmx: layer "Ground": data …`. */

import { list, record } from "../input/check.js";
import { PhysicsError } from "../input/error.js";

/** An object from a file, whose fields are not yet checked. */
export type Fields = Readonly<Record<string, unknown>>;

export function badFile(message: string, cause?: unknown): PhysicsError {
  if (cause === undefined) return new PhysicsError("bad-file", message);
  const [reason] = String(cause instanceof Error ? cause.message : cause).split("\n");
  return new PhysicsError("bad-file", `${message}: ${reason}`, { cause });
}

export function locate(place: string, error: unknown): unknown {
  if (!(error instanceof PhysicsError)) return error;
  return new PhysicsError(error.code, `${place}: ${error.message}`, { cause: error.cause });
}

export function inside<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw locate(place, error);
  }
}

export async function insideAsync<Result>(place: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw locate(place, error);
  }
}

/** A list of objects, which the file may leave out. */
export const records = (value: unknown, name: string): Fields[] =>
  list(value ?? [], name).map((item, i) => record(item, `${name}[${i}]`));

/** Names a part of a level by the first of `names` that it has. */
export function label(kind: string, ...names: unknown[]): string {
  const name = names.find((name) => typeof name === "number" || (typeof name === "string" && name !== ""));
  return name === undefined ? kind : `${kind} ${JSON.stringify(name)}`;
}
