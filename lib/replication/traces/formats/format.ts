import { InputError } from "@/lib/input-error";
import { megabytes, ROW_LIMIT_CHARACTERS } from "@/lib/limits";
import { type GridRow, type GridSource, HEAD_ROWS, type RowVisitor } from "@/lib/tables/grid-source";

export interface FormatRows {
  /** Its line is 0 where the names are the format's own. */
  header: GridRow;
  eachRow(visit: RowVisitor): void;
  warnings?: string[];
}

/** A kind of file that holds a drive and is not delimited text. It gives rows, which are then read as any table's. */
export interface DriveFormat {
  /** `start` is the first part of the file. */
  recognises(start: string): boolean;
  /** `name` is for messages. */
  read(bytes: Uint8Array, name: string, start: string): FormatRows | Promise<FormatRows>;
}

const CHUNK_BYTES = 64 * 1024;
const ENOUGH = new Error("enough rows were seen");

/** Visits rows until `visit` gives true. */
export function visitUntil(eachRow: FormatRows["eachRow"], visit: (...row: Parameters<RowVisitor>) => boolean): void {
  try {
    eachRow((cells, line) => {
      if (visit(cells, line)) throw ENOUGH;
    });
  } catch (error) {
    if (error !== ENOUGH) throw error;
  }
}

export function sourceOf({ header, eachRow }: FormatRows): GridSource {
  const head = [header];
  visitUntil(eachRow, (cells, line) => line > header.line && head.push({ cells, line }) >= HEAD_ROWS);
  return { delimiter: " ", sheet: null, header, head, eachRow };
}

/**
 * Visits the lines that are not blank, trimmed, without holding the file as a string. Bytes that are not UTF-8 are let
 * through, since loggers write them in comments and between sentences.
 */
export function eachLine(bytes: Uint8Array, name: string, visit: (text: string, line: number) => void): void {
  const decoder = new TextDecoder();
  const newline = bytes.includes(10) ? "\n" : "\r";
  let [line, unfinished] = [0, ""];
  for (let from = 0; from < bytes.length; from += CHUNK_BYTES) {
    const stream = from + CHUNK_BYTES < bytes.length;
    const lines = (unfinished + decoder.decode(bytes.subarray(from, from + CHUNK_BYTES), { stream })).split(newline);
    unfinished = stream ? (lines.pop() ?? "") : "";
    for (const text of lines) {
      line++;
      const trimmed = text.trim();
      if (trimmed) visit(trimmed, line);
    }
    if (unfinished.length > ROW_LIMIT_CHARACTERS) {
      throw new InputError(
        `${name}, line ${line + 1}: the row is over the limit of ${megabytes(ROW_LIMIT_CHARACTERS)}`,
      );
    }
  }
}
