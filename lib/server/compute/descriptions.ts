import { type DataFile, dataFiles } from "@/lib/results/data-set";
import type { Disclosure } from "@/lib/results/disclosure";
import type { ExportColumn } from "@/lib/results/export-table";
import { disclosedColumns, EXPORT_TABLES, type ExportName } from "@/lib/results/export-tables";
import type { StudyTests } from "@/lib/results/inference/types";
import { methodsText, type PlanHistory } from "@/lib/results/methods-paragraph";
import type { StoredVersion } from "@/lib/results/stored";
import type { StudyResults } from "@/lib/results/types";

// Each of these takes a pass over every clip of every version.

type Of<Input> = Input & { versions: StoredVersion[] };

export function exportColumns({
  name,
  versions,
  wanted,
}: Of<{ name: ExportName; wanted: Disclosure }>): ExportColumn[] {
  return disclosedColumns(EXPORT_TABLES[name](versions).columns, wanted);
}

export function dataFilesOf(
  input: Of<{ slug: string; stage: StudyResults["stage"]; wanted: Disclosure & { recruitmentIds: boolean } }>,
): DataFile[] {
  return dataFiles(input.slug, input.stage, input.versions, input.wanted);
}

export function methodsOf(
  input: Of<{ results: StudyResults; history: PlanHistory | null; tests: StudyTests }>,
): string {
  return methodsText(input.results, input.versions, input.history, input.tests);
}
