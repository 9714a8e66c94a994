import { type Disclosure, FEWEST_TO_SHOW } from "./disclosure";
import { participantsTable, paymentsTable } from "./export-sessions";
import type { ExportColumn, ExportTable } from "./export-table";
import { continuousTable, ratingsTable } from "./export-trials";
import { EVERY_TRIAL_FIELD, type TrialField } from "./session-page";
import type { StoredVersion } from "./stored";

export type ExportName = "ratings" | "continuous" | "participants" | "payments";

/** `analysed` are those of `versions` that the results are of. Left out, all. */
type TableMaker = (versions: readonly StoredVersion[], analysed?: readonly StoredVersion[]) => ExportTable;

export const EXPORT_TABLES: Record<ExportName, TableMaker> = {
  ratings: ratingsTable,
  continuous: continuousTable,
  participants: participantsTable,
  payments: paymentsTable,
};

/** All that each table needs to know of a trial. */
export const EXPORTED_TRIAL_FIELDS: Record<ExportName, readonly TrialField[]> = {
  ratings: EVERY_TRIAL_FIELD.filter((field) => field !== "continuous"),
  continuous: ["continuous", "earlierViewings"],
  participants: ["flags"],
  payments: ["flags"],
};

/** The columns that a file holds, each described as it is there. */
export function disclosedColumns(columns: readonly ExportColumn[], wanted: Partial<Disclosure>): ExportColumn[] {
  const caveats = {
    time: wanted.exactTimes === false && " Only the day is given.",
    answer:
      wanted.rareAnswers === false &&
      ` An answer is left empty if fewer than ${FEWEST_TO_SHOW} people gave it, or if it would give such an answer away.`,
  };
  return columns
    .filter(({ freeText }) => wanted.freeText || !freeText)
    .map(({ name, description, freeText, personal }) => {
      const caveat = (!freeText && personal && caveats[personal]) || "";
      return { name, description: description + caveat, freeText, personal };
    });
}
