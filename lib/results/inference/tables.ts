import { inferenceTables } from "@/lib/analysis/inference/tables";
import type { ResultTable } from "@/lib/analysis/result-tables";
import type { TestRun } from "./types";

/** Such as `planned-anova`. Each says in a column of its own whether it was planned. */
export function tablesOfRun({ standing, inference }: Pick<TestRun, "standing" | "inference">): ResultTable[] {
  return inferenceTables(inference).map((table) => ({
    ...table,
    name: `${standing}-${table.name}`,
    columns: [...table.columns, "standing"],
    rows: table.rows.map((row) => [...row, standing]),
  }));
}
