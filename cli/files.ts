import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "@/lib/input-error";
import { LOCAL_FILE_LIMIT_BYTES, megabytes } from "@/lib/limits";
import { type NamedFile, sortOutTables } from "@/lib/tables/table-files";

function asInputError(action: string, path: string, error: unknown): unknown {
  const errno = (error as NodeJS.ErrnoException).errno;
  const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return cause ? new InputError(`cannot ${action} ${path}: ${cause}`) : error;
}

export async function readInputFile(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > LOCAL_FILE_LIMIT_BYTES)
      throw new InputError(`${path} is over the limit of ${megabytes(LOCAL_FILE_LIMIT_BYTES)}`);
    return await readFile(path);
  } catch (error) {
    throw asInputError("read", path, error);
  }
}

/** The paths of the files in a folder and below it, from that folder. Null for anything but a folder. */
async function filesIn(path: string): Promise<string[] | null> {
  try {
    if (!(await stat(path)).isDirectory()) return null;
    const entries = await readdir(path, { recursive: true, withFileTypes: true });
    return entries.flatMap((entry) => (entry.isDirectory() ? [] : relative(path, join(entry.parentPath, entry.name))));
  } catch (error) {
    throw asInputError("read", path, error);
  }
}

/** The files that are named, and the tables in the folders that are. `name` stands for them all in messages. */
export async function readInputTables(paths: readonly string[]) {
  const wanted = new Set<string>();
  const unread: string[] = [];
  for (const path of paths) {
    const inside = await filesIn(path);
    const { tables, others } = sortOutTables(inside ?? []);
    if (!inside) wanted.add(path);
    else if (tables.length === 0) throw new InputError(`${path} holds no CSV, xlsx or JSON file`);
    for (const table of tables) wanted.add(join(path, table));
    for (const other of others) unread.push(join(path, other));
  }
  const name = paths.length > 1 ? `${paths[0]} and ${paths.length - 1} more` : (paths[0] ?? "");
  const files: NamedFile[] = [];
  let total = 0;
  for (const path of wanted) {
    const bytes = await readInputFile(path);
    total += bytes.length;
    if (total > LOCAL_FILE_LIMIT_BYTES)
      throw new InputError(`${name}: together the files are over the limit of ${megabytes(LOCAL_FILE_LIMIT_BYTES)}`);
    files.push({ name: path, bytes });
  }
  return { files, name, unread };
}

/** Call it before anything is written. `outputs` are keyed by their flags, and may share a device such as /dev/stdout. */
export function refuseOverwriting(
  inputs: readonly (string | undefined)[],
  outputs: Record<string, string | undefined>,
): void {
  const taken = new Set(inputs.flatMap((path) => (path ? resolve(path) : [])));
  for (const [flag, path] of Object.entries(outputs)) {
    if (path === undefined || /^\/dev\//.test(path)) continue;
    if (taken.has(resolve(path)))
      throw new InputError(
        `${flag} would replace ${path}, which is an input or another output: write to a name of its own`,
      );
    taken.add(resolve(path));
  }
}

export async function writeOutputFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFile(path, content);
  } catch (error) {
    throw asInputError("write", path, error);
  }
}

export async function makeOutputFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (error) {
    throw asInputError("create", path, error);
  }
}
