/** Files that are dropped or opened. They are read in the page, and go nowhere else. */

async function collect(entry: FileSystemEntry, files: Map<string, Blob>): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return;
    for (const each of batch) await collect(each, files);
  }
}

export const byName = (files: FileList | null): Map<string, Blob> =>
  new Map(Array.from(files ?? [], (file) => [file.name, file]));

/** By path, with the contents of folders. */
export async function droppedFiles(drop: DataTransfer): Promise<Map<string, Blob>> {
  const entries = Array.from(drop.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.length) return byName(drop.files);
  const files = new Map<string, Blob>();
  for (const entry of entries) await collect(entry, files);
  return files;
}
