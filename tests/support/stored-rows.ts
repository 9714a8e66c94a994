import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ghostlapOn } from "./command";

/** The start of every row of every table, read from a backup, so that it works on both kinds of database. */
export async function storedRows(store) {
  const file = join(store.folder, `${randomUUID()}.backup`);
  const { code, stderr } = await ghostlapOn(store, "backup", file);
  if (code !== 0) throw new Error(stderr);
  const lines = String(gunzipSync(readFileSync(file)))
    .trim()
    .split("\n");
  const tables: Record<string, string[]> = {};
  for (const { table, rows } of lines.slice(1, -1).map((line) => JSON.parse(line)))
    tables[table] = [...(tables[table] ?? []), ...rows.map((row) => row.slice(0, 300))].sort();
  return tables;
}
