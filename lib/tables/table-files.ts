import { InputError, isInputError } from "@/lib/input-error";
import { compareText } from "@/lib/maths/summary";
import { isZip } from "./formats";

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** In order of preference: beside tables, a text or JSON file is a note or a log. */
const TABLE_NAMES = [/\.(?:csv|tsv|xlsx)$/i, /\.(?:json|jsonl|ndjson|txt|dat)$/i];
/** What operating systems and spreadsheets leave in a folder. */
const LITTER = /(?:^|[\\/])(?:\.[^.\\/]|~\$|__MACOSX)/;

/** Of the paths inside a folder or an archive, those that hold tables and the others. */
export function sortOutTables(paths: readonly string[]): { tables: string[]; others: string[] } {
  const visible = paths.filter((path) => !LITTER.test(path) && !path.endsWith("/")).sort(compareText);
  const kind = TABLE_NAMES.find((names) => visible.some((path) => names.test(path)));
  return { tables: visible.filter((path) => kind?.test(path)), others: visible.filter((path) => !kind?.test(path)) };
}

/** A zip archive's tables, and the names of its other files. Any other file, a workbook included, stands for itself. */
export async function tablesIn(file: NamedFile): Promise<{ tables: NamedFile[]; others: string[] }> {
  const itself = { tables: [file], others: [] };
  if (!isZip(file.bytes) || /\.xlsx$/i.test(file.name)) return itself;
  const { unpack } = await import("./xlsx/unpack");
  try {
    const parts = unpack(file.bytes, file.name, /./);
    if (Object.keys(parts).some((path) => /^xl\/|^\[Content_Types]\.xml$/.test(path))) return itself;
    const { tables, others } = sortOutTables(Object.keys(parts));
    if (tables.length === 0) throw new InputError(`${file.name} holds no CSV, xlsx or JSON file`);
    return { tables: tables.map((path) => ({ name: path, bytes: parts[path] ?? new Uint8Array() })), others };
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      `${file.name} is damaged, or is not a zip archive or a workbook (${(error as Error).message})`,
    );
  }
}
