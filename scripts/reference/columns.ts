import { presetProtocol } from "@/lib/design/presets";
import { TRIAL_FLAGS } from "@/lib/protocol/flags";
import type { Protocol } from "@/lib/protocol/schema";
import { MEASURES } from "@/lib/replication/measures/measures";
import { drivingColumns } from "@/lib/results/driving/columns";
import type { ExportColumn } from "@/lib/results/export-table";
import { EXPORT_TABLES, type ExportName } from "@/lib/results/export-tables";
import type { StoredVersion } from "@/lib/results/stored";
import { trackColumns } from "@/lib/results/track-columns";
import { code, table } from "./markdown";

function columnTable(columns: readonly ExportColumn[]): string {
  return table(
    ["Column", "Holds"],
    columns.map(({ name, description }) => [code(name), description]),
  );
}

/** A study with no version has only the columns that every study has. */
const usualColumns = (name: ExportName): ExportColumn[] => EXPORT_TABLES[name]([]).columns;

const versionsOf = (protocol: Protocol): StoredVersion[] => [{ number: 1, hash: "", protocol, names: [], clips: {} }];

export function columnsPage(): string[] {
  const driven = presetProtocol("follow");
  const adaptive: Protocol = { ...driven, adaptive: { procedure: "quest-plus", trials: 1, easyEvery: null } };
  return [
    "# Exported columns",
    "These are the columns of a study's [CSV exports](exports.md). Some depend on the design, so the codebook in the data set is the full list for your study.",
    "## `ratings.csv`",
    columnTable(usualColumns("ratings").filter(({ name }) => MEASURES.every(({ key }) => key !== name))),
    "There is also a column for each scale, [factor](groups.md#factors), [measure](parts.md#measures) and [artefact](parts.md#artefacts). A study that has [groups or blocks](groups.md), [languages](languages.md) or [plug-ins](plugins.md#in-a-study) gets columns for those.",
    "### In an adaptive study",
    columnTable(trackColumns(versionsOf(adaptive))),
    "### Where participants drive",
    columnTable(drivingColumns(versionsOf(driven))),
    "### Flags",
    "A flag never refuses a trial. It excludes nobody, unless [a rule](results.md#who-counts) says so.",
    table(
      ["Flag", "What happened in the trial"],
      Object.entries(TRIAL_FLAGS).map(([flag, meaning]) => [code(flag), meaning]),
    ),
    "## `continuous.csv`",
    columnTable(usualColumns("continuous")),
    "## `participants.csv`",
    columnTable(usualColumns("participants")),
    "There is also a column for each [question](questions.md), and `group`, `language` and `screenedOut` if the study has those.",
    "## `payments.csv`",
    columnTable(usualColumns("payments")),
  ];
}
