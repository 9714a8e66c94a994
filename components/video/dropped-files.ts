/** A file, with its path inside the folder that was dropped or chosen. */
export interface NamedFile {
  path: string;
  file: File;
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  // A reader gives a folder's entries a hundred at a time.
  while (true) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found;
    for (const inner of entries) found.push(...(await filesIn(inner)));
  }
}

/** Without hidden files, and without the name of a folder that holds them all. */
function tidied(files: readonly NamedFile[]): NamedFile[] {
  const visible = files.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const [root, ...others] = new Set(visible.map(({ path }) => /^[^/]*\//.exec(path)?.[0] ?? ""));
  const skipped = others.length === 0 ? (root?.length ?? 0) : 0;
  return visible
    .map(({ path, file }) => ({ path: path.slice(skipped), file }))
    .sort((first, second) => first.path.localeCompare(second.path, "en", { numeric: true }));
}

export function chosenFiles(files: FileList | null): NamedFile[] {
  return tidied([...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

/** Call it during the drop event, after which the browser empties its items. */
export async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const reading = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
  });
  return tidied((await Promise.all(reading)).flat());
}
