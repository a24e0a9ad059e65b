import { parseArgs } from "node:util";
import { checkQueue, LONGEST_TIMEOUT, MOST_STEPS, MOST_WORKERS } from "../batch/check.js";
import { messageOf } from "../batch/failure.js";

/** The command was typed wrongly, as opposed to having failed. */
export class UsageError extends Error {}

export interface Command {
  help: string;
  /** A "list" may be given several times. */
  options: Record<string, "flag" | "value" | "list">;
  /** Resolves to the exit code. */
  run(given: Arguments): Promise<number>;
}

const DEFAULT_STEPS = 600;
const SHORT = { help: "h", out: "o" } as Record<string, string | undefined>;

/** What follows the command's name. */
export class Arguments {
  readonly files: string[] = [];
  readonly #values = new Map<string, string[]>();

  constructor(args: string[], known: Command["options"]) {
    const kinds = new Map(Object.entries({ ...known, help: "flag" }));
    const options = Object.fromEntries(
      [...kinds].map(([name, kind]) => [
        name,
        { type: kind === "flag" ? "boolean" : "string", ...(SHORT[name] && { short: SHORT[name] }) } as const,
      ]),
    );
    // Not strict, so that the messages can be plainer than Node's.
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.files.push(token.value);
      if (token.kind === "option") this.#add(token.name, token.rawName, kinds.get(token.name), token.value);
    }
  }

  #add(name: string, typed: string, kind: string | undefined, value: string | undefined): void {
    if (!kind) throw new UsageError(`unknown option ${typed}`);
    if (kind === "flag" && value !== undefined) throw new UsageError(`${typed} takes no value`);
    if (kind !== "flag" && (!value || value.startsWith("--"))) throw new UsageError(`${typed} needs a value`);
    if (kind === "value" && this.has(name)) throw new UsageError(`${typed} is given twice`);
    this.#values.set(name, [...this.list(name), value ?? ""]);
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  list(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  text(name: string): string | undefined {
    return this.list(name)[0];
  }

  whole(name: string, min: number, max: number): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const number = text.trim() ? Number(text) : Number.NaN;
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new UsageError(`--${name} must be a whole number from ${min} to ${max}, but got ${text}`);
  }

  get steps(): number {
    return this.whole("steps", 0, MOST_STEPS) ?? DEFAULT_STEPS;
  }

  get workers(): number | undefined {
    return this.whole("workers", 1, MOST_WORKERS);
  }

  get timeout(): number | undefined {
    const text = this.text("timeout");
    if (text === undefined) return undefined;
    if (Number(text) >= 0.001 && Number(text) <= LONGEST_TIMEOUT) return Number(text);
    throw new UsageError(`--timeout must be from 0.001 to ${LONGEST_TIMEOUT} seconds, but got ${text}`);
  }

  get queue(): string | undefined {
    try {
      return this.has("queue") ? checkQueue(this.text("queue"), "--queue") : undefined;
    } catch (error) {
      throw new UsageError(messageOf(error));
    }
  }

  /** Refuses options that would be ignored. */
  forbid(names: readonly string[], reason: string): void {
    const given = names.find((name) => this.has(name));
    if (given) throw new UsageError(`--${given} ${reason}`);
  }
}
