import { InputError } from "@/lib/input-error";
import { megabytes, TABLE_LIMIT_COLUMNS, UPLOAD_LIMIT_BYTES } from "@/lib/limits";
import { type GridSource, HEAD_ROWS } from "./grid-source";

const START = /^\s*(?:\[\s*)?\{\s*"/;
const DEEPEST = 20;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const LONG_WHOLE_NUMBER = /(?<![\w."+-])-?\d{16,}(?![\w."])/;
const STRING_OR_LONG_WHOLE_NUMBER = new RegExp(`"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"|(${LONG_WHOLE_NUMBER.source})`, "g");

/** Undefined for text that is not JSON. A long id, such as Steam's, stays text: as a number it would lose its last digits. */
export function parsedJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (!LONG_WHOLE_NUMBER.test(text)) return value;
    return JSON.parse(text.replace(STRING_OR_LONG_WHOLE_NUMBER, (whole, digits) => (digits ? `"${digits}"` : whole)));
  } catch {
    return undefined;
  }
}

function isShallow(value: unknown, depth = DEEPEST): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

/** A value as a CSV file would hold it. */
export function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "object") return String(value).trim();
  return isShallow(value) ? JSON.stringify(value) : "…";
}

/** A list of records, or such lists or records one to a line, as experiment runners save them. Null for other text. */
export function jsonSources(bytes: Uint8Array, name: string): GridSource[] | null {
  const decoder = new TextDecoder();
  if (!START.test(decoder.decode(bytes.subarray(0, 256)))) return null;
  if (bytes.length > UPLOAD_LIMIT_BYTES)
    throw new InputError(`${name} is over the limit of ${megabytes(UPLOAD_LIMIT_BYTES)} for JSON`);
  const text = decoder.decode(bytes);
  const values = [
    parsedJson(text) ??
      text
        .split("\n")
        .filter((line) => line.trim())
        .map(parsedJson),
  ].flat(2);
  const records = values.filter(isRecord);
  if (records.length < values.length) throw new InputError(`${name} is damaged, or is not a list of records in JSON`);
  const keys = [...new Set(records.flatMap(Object.keys))];
  if (keys.length > TABLE_LIMIT_COLUMNS)
    throw new InputError(`${name} is over the limit of ${TABLE_LIMIT_COLUMNS} columns`);
  const cellsOf = (record: Record<string, unknown>) =>
    keys.map((key) => (Object.hasOwn(record, key) ? cellOf(record[key]) : ""));
  return [
    {
      delimiter: ",",
      sheet: null,
      header: { line: 0, cells: keys },
      head: records.slice(0, HEAD_ROWS).map((record, index) => ({ line: index + 1, cells: cellsOf(record) })),
      eachRow: (visit) => {
        for (const [index, record] of records.entries()) visit(cellsOf(record), index + 1);
      },
    },
  ];
}
