import { type ParseArgsConfig, parseArgs } from "node:util";

export function quit(message: string): never {
  console.error(message);
  process.exit(2);
}

/** Reads the command line. `--help`, or an option that is not known, prints the usage instead. */
export function parseCommand<const Options extends NonNullable<ParseArgsConfig["options"]>>(
  usage: string,
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  if (process.argv.includes("--help")) {
    console.log(usage);
    process.exit(0);
  }
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return quit(`${(error as Error).message}\n\n${usage}`);
  }
}

/** A word picks the name that equals it, or else all that contain it. No words pick every name. */
export function pick<Name extends string>(words: string[], names: readonly Name[], kind: string): Name[] {
  const matching = (word: string): Name[] => {
    const exact = names.filter((name) => name.toLowerCase() === word);
    const found = exact.length ? exact : names.filter((name) => name.toLowerCase().includes(word));
    return found.length ? found : quit(`There is no ${kind} "${word}". Choose from:\n  ${names.join("\n  ")}`);
  };
  return words.length ? [...new Set(words.flatMap((word) => matching(word.toLowerCase())))] : [...names];
}
