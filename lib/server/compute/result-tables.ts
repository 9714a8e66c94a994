import { trackTable } from "@/lib/analysis/adaptive/tables";
import { filterMark, marked } from "@/lib/results/marked-table";
import { equivalenceExport, studyTables } from "@/lib/results/tables";
import type { StudyResults } from "@/lib/results/types";
import { type OutputTable, type TableFormat, writeTable } from "@/lib/tables/write-table";
import { parseResults } from "./results";

function markedFile({ stage, filter }: StudyResults, table: OutputTable, format: TableFormat): Promise<Uint8Array> {
  return writeTable(marked(table, { stage, people: filterMark(filter) }), format);
}

export function listResultTables(json: Uint8Array): { name: string; title: string }[] {
  return studyTables(parseResults(json)).map(({ name, title }) => ({ name, title }));
}

/** Null if the results have no such table. */
export async function tableFile(wanted: {
  json: Uint8Array;
  name: string;
  format: TableFormat;
}): Promise<Uint8Array | null> {
  const results = parseResults(wanted.json);
  const table = studyTables(results).find(({ name }) => name === wanted.name);
  return table ? markedFile(results, table, wanted.format) : null;
}

export function everyTableAsCsv(json: Uint8Array): Promise<{ name: string; bytes: Uint8Array }[]> {
  const results = parseResults(json);
  return Promise.all(
    studyTables(results).map(async (table) => ({ name: table.name, bytes: await markedFile(results, table, "csv") })),
  );
}

/** On the scale that steered the tracks. A study that has none gives the header alone. */
export function thresholdsCsv(json: Uint8Array): Promise<Uint8Array> {
  const results = parseResults(json);
  const tracks = results.choices[results.scaleDefinitions[0]?.id ?? ""]?.adaptive?.tracks;
  return markedFile(results, trackTable(tracks ?? []), "csv");
}

export function equivalenceCsv(overview: StudyResults): Promise<Uint8Array> {
  return markedFile(overview, equivalenceExport(overview), "csv");
}
