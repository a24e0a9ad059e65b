/** Streamed output. A file is written beside its target and renamed over it at the end, so it is whole or untouched. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { onFile } from "./files.js";

export interface Output {
  write(text: string): Promise<void>;
  /** Until this is called, an existing file keeps its old content. */
  commit(): void;
}

const drafts = new Set<string>();
process.on("exit", () => {
  for (const draft of drafts) fs.rmSync(draft, { force: true });
});

export const standardOutput: Output = {
  async write(text) {
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  },
  commit() {},
};

/** One name for all the ways to spell a path, through links too. */
export function realPath(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })?.isFile()) return fs.realpathSync(path);
  return resolve(path);
}

function openFile(path: string): Output {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  const target = realPath(path);
  // A pipe or a device cannot be replaced, and has no content to protect.
  const draft = old && !old.isFile() ? undefined : join(dirname(target), `.${basename(target)}.${randomUUID()}.tmp`);
  if (old) fs.accessSync(path, fs.constants.W_OK);
  const file = draft ? fs.openSync(draft, "wx", old?.mode) : fs.openSync(path, "w");
  if (draft) drafts.add(draft);
  const commit = (): void => {
    if (draft) fs.fsyncSync(file);
    fs.closeSync(file);
    if (draft) fs.renameSync(draft, target);
  };
  return {
    write: async (text) => onFile("write", path, () => fs.writeFileSync(file, text)),
    commit: () => onFile("write", path, commit),
  };
}

/** "-" is standard output. */
export const openOutput = (path: string): Output =>
  path === "-" ? standardOutput : onFile("write", path, () => openFile(path));
