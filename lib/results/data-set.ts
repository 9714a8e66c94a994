import { groupBy } from "@/lib/arrays";
import { methodOf } from "@/lib/methods";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { OutputTable } from "@/lib/tables/write-table";
import { analysisOptions } from "./analyse-trials";
import { targetOn } from "./analysis-plan/applied";
import { newestOf } from "./conditions";
import type { Disclosure } from "./disclosure";
import type { ExportColumn } from "./export-table";
import { disclosedColumns, EXPORT_TABLES, type ExportName } from "./export-tables";
import type { StoredVersion } from "./stored";
import type { StudyResults } from "./types";

// The layout is that of Psych-DS 1.5: https://psych-ds.github.io

export interface DataFile {
  name: ExportName;
  path: string;
  columns: ExportColumn[];
}

export interface DataSet {
  title: string;
  results: StudyResults;
  versions: StoredVersion[];
  files: DataFile[];
  /** The release of Ghostlap that made it. */
  release?: string;
}

export function dataFiles(
  slug: string,
  stage: StudyResults["stage"],
  versions: StoredVersion[],
  wanted: Partial<Disclosure> & { recruitmentIds: boolean },
): DataFile[] {
  const needed: Record<ExportName, boolean> = {
    ratings: true,
    continuous: versions.some(({ protocol }) => protocol.continuous !== "off"),
    participants: true,
    payments: wanted.recruitmentIds,
  };
  return (Object.keys(needed) as ExportName[])
    .filter((name) => needed[name])
    .map((name) => ({
      name,
      // A keyword's value may hold only letters and digits.
      path: `data/study-${slug.replace(/[^a-zA-Z0-9]/g, "")}_session-${stage}_description-${name}_data.csv`,
      columns: disclosedColumns(EXPORT_TABLES[name](versions).columns, wanted),
    }));
}

export function codebook({ files }: DataSet): OutputTable {
  return {
    columns: ["file", "column", "description"],
    rows: files.flatMap(({ path, columns }) => columns.map(({ name, description }) => [path, name, description])),
  };
}

function summary({ results }: DataSet): string {
  const { simulated, stage, sessions } = results;
  const who = simulated ? "Simulated ratings, made by a model and not by people," : `Ratings from a ${stage} study`;
  return `${who} of driving clips shown under dead reckoning. Sessions analysed: ${sessions.analysed}.`;
}

/** It must name every column of the data files, and nothing else. */
export function datasetDescription(dataSet: DataSet): object {
  const columns = dataSet.files.flatMap((file) => file.columns.map((column) => ({ ...column, file: file.name })));
  const variableMeasured = [...groupBy(columns, ({ name }) => name)].map(([name, uses]) => {
    const meanings = [...groupBy(uses, ({ description }) => description)];
    const described = meanings.map(([meaning, own]) =>
      meanings.length > 1 ? `In ${own.map(({ file }) => file).join(", ")}: ${meaning}` : meaning,
    );
    return { "@type": "PropertyValue", name, description: described.join(" ") };
  });
  return {
    "@context": "https://schema.org/",
    "@type": "Dataset",
    name: dataSet.results.simulated ? `${dataSet.title} (simulated ratings)` : dataSet.title,
    description: summary(dataSet),
    keywords: ["dead reckoning", "subjective quality", "networked games"],
    measurementTechnique: `Ghostlap ${dataSet.release ?? ""}`.trim(),
    variableMeasured,
  };
}

function analyseArguments({ versions, files }: DataSet, scale: Scale): string[] {
  const { directions = {}, benchmark, differences } = analysisOptions(versions);
  const file = [files.find(({ name }) => name === "ratings")?.path ?? "", `--scale=${scale.id}`];
  const stated = Object.entries(directions).filter(([, direction]) => direction === "rising");
  const { choices } = methodOf(newestOf(versions).protocol).analysis;
  if (choices) return [...file, ...choices.flags(directions)];
  const { min, max, labels } = rangeOf(scale);
  const target = targetOn(newestOf(versions), scale.id);
  return [
    ...file,
    `--range=${min}..${max}`,
    // The list is split at commas. Labels change no number.
    ...(labels?.every((label) => !label.includes(",")) ? [`--labels=${labels.join(",")}`] : []),
    ...stated.map(([family]) => `--direction=${family}=rising`),
    ...(benchmark === undefined ? [] : [`--benchmark=${benchmark}`]),
    ...(target === undefined ? [] : [`--target=${target}`]),
    ...(differences ? ["--differences"] : []),
  ];
}

function shellWord(word: string): string {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function readme(dataSet: DataSet): string {
  const commands = dataSet.results.scaleDefinitions.map(
    (scale) => `    ghostlap analyse ${analyseArguments(dataSet, scale).map(shellWord).join(" ")}`,
  );
  return `# ${dataSet.title}

${summary(dataSet)}${dataSet.release ? ` Made with Ghostlap ${dataSet.release}.` : ""}

| Folder | Holds |
| --- | --- |
| data | the data. Rows whose \`excluded\` is true are not in the results; withdrawn sessions are absent |
| documentation | the codebook, a methods paragraph, any pre-registration, and any changes of the analysis plan |
| materials | each protocol as it was frozen. \`sha256sum -c protocols.sha256\` checks their hashes |
| results | every table and figure, the statistical tests, the counts of exclusions, and the lookup tables as JSON |

\`Rscript analysis.R\` and \`python3 analysis.py\` compute the main tables and tests again, without Ghostlap.

To get the same results from the data:

${commands.join("\n")}
`;
}
