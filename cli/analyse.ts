import { join } from "node:path";
import { adaptiveTables } from "@/lib/analysis/adaptive/tables";
import { type ChoicesAnalysis, type RatingsAnalysis, readAndAnalyse } from "@/lib/analysis/analyse-file";
import type { PairsFile } from "@/lib/analysis/files/read-pairs";
import { hasInference } from "@/lib/analysis/inference/requested";
import { inferenceSentences, inferenceTables } from "@/lib/analysis/inference/tables";
import type { Inference } from "@/lib/analysis/inference/types";
import {
  analysisTables,
  bandwidthTables,
  detectionTable,
  errorEquivalenceTable,
  pairScoreTable,
  predictionTable,
  type ResultTable,
  ratioTable,
} from "@/lib/analysis/result-tables";
import type { Analysis, FamilyResult } from "@/lib/analysis/types";
import { counted, intervalsNote, levelsToAddNotes, listSome } from "@/lib/analysis/wording";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL } from "@/lib/maths/bootstrap";
import { marked, stageMark } from "@/lib/results/marked-table";
import type { Cell } from "@/lib/tables/write-csv";
import { roundedText, writeTable } from "@/lib/tables/write-table";
import { type AnalyseOptions, parseAnalyseFlags } from "./analyse-options";
import { makeOutputFolder, readInputTables, writeOutputFile } from "./files";
import { printable, printJson, printTable, warn } from "./print";

interface Report {
  heading: string;
  tables: ResultTable[];
  /** The tests, in APA style. */
  sentences?: string[];
  warnings: string[];
  notes: string[];
  /** That of our own export. */
  stage: string | null;
}

/** Too long for a terminal; `--tables` and `--json` have them. */
const UNPRINTED_TABLES = ["participants", "fatigue"];

const RANGE_HINT = "For acceptability thresholds, give the scale's ends, such as --range 1..5.";

function familyWarnings(families: readonly FamilyResult[], notes: readonly string[]): string[] {
  return families.flatMap(({ family, warnings }) =>
    warnings.filter((warning) => !notes.includes(warning)).map((warning) => `${family}: ${warning}`),
  );
}

function levelNotes(families: readonly FamilyResult[]): string[] {
  const { intervals } = families.find(({ participants }) => participants >= FEWEST_PARTICIPANTS_FOR_INTERVAL) ?? {};
  return intervals ? [intervalsNote(intervals), ...levelsToAddNotes(families)] : [];
}

function leftOutWarnings({ practice, excluded, flagged }: Analysis["counts"]): string[] {
  return Object.entries({ "of practice": practice, "marked as excluded": excluded, "by flagged raters": flagged })
    .filter(([, rows]) => rows > 0)
    .map(([why, rows]) => `Left out ${counted(rows, "row")} ${why}.`);
}

function ratingsReport(analysis: RatingsAnalysis, options: AnalyseOptions): Report {
  const { errorEquivalence, ratios, bandwidth, prediction, source } = analysis;
  const { stage } = source;
  const tables = options.json && options.tables === undefined ? [] : analysisTables(analysis);
  const notes = [...analysis.notes];
  if (errorEquivalence && ratios && bandwidth && prediction) {
    tables.push(errorEquivalenceTable(errorEquivalence), ratioTable(ratios));
    tables.push(...bandwidthTables(bandwidth), predictionTable(prediction));
    if (bandwidth.note) notes.push(bandwidth.note);
  }
  if (analysis.families.some(({ participants }) => participants >= FEWEST_PARTICIPANTS_FOR_INTERVAL)) {
    const clips = analysis.method.resampleClips ? "and of clips" : "but not of clips";
    notes.push(
      `Intervals are 95%. Those for levels cover the choice of participants, ${clips}.`,
      ...levelNotes(analysis.families),
    );
  }
  const people = Object.values(analysis.participants).filter(({ leftOut }) => !leftOut).length;
  const simulated = stage === "simulated";
  return {
    heading: `${counted(analysis.counts.used, simulated ? "simulated rating" : "rating")} by ${counted(people, "participant")}`,
    tables,
    warnings: [
      ...source.warnings,
      ...(!options.scale && !analysis.method.scale && analysis.families.length > 0 ? [RANGE_HINT] : []),
      ...leftOutWarnings(analysis.counts),
      ...familyWarnings(analysis.families, notes),
    ],
    notes,
    stage,
  };
}

function choicesReport({ scores, detection, adaptive, notes, source }: ChoicesAnalysis, file: PairsFile): Report {
  const { stage, warnings } = source;
  const choices = Math.max(file.pairs.length, file.detections.length) + (file.tracked?.length ?? 0);
  const simulated = stage === "simulated";
  return {
    heading: counted(choices, simulated ? "simulated choice" : "choice"),
    stage,
    tables: [pairScoreTable(scores), detectionTable(detection), ...adaptiveTables(adaptive)],
    warnings: [...warnings, ...familyWarnings(detection, notes)],
    notes: [...notes, ...levelNotes(detection)],
  };
}

/** What could not be tested is in the notes already. */
function withTests(report: Report, results: Partial<Inference>): Report {
  if (!hasInference(results)) return report;
  const sentences = inferenceSentences(results);
  const tables = [...report.tables, ...inferenceTables(results)];
  return { ...report, tables, sentences, notes: [...report.notes, ...results.caveats] };
}

function cellText(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" ? roundedText(cell) : printable(cell ?? "-");
}

function printReport({ heading, tables, sentences = [], notes }: Report): void {
  console.log(heading);
  for (const { name, title, columns, rows } of tables) {
    if (rows.length === 0 || UNPRINTED_TABLES.includes(name)) continue;
    const filled = (_: unknown, column: number) => rows.some((row) => row[column] !== null);
    console.log(`\n${title}`);
    const shown = [columns, ...rows].map((row) => row.filter(filled));
    printTable(
      shown.map((row) => row.map(cellText)),
      (column) => shown.every((row) => typeof row[column] !== "number"),
    );
  }
  if (sentences.length > 0) console.log(`\nIn APA style\n${sentences.map(printable).join("\n")}`);
  if (notes.length > 0) console.log(`\n${notes.map(printable).join("\n")}`);
}

async function saveTables({ tables, stage }: Report, folder: string, format: AnalyseOptions["format"]) {
  await makeOutputFolder(folder);
  for (const table of tables.filter(({ rows }) => rows.length > 0)) {
    await writeOutputFile(
      join(folder, `${table.name}.${format}`),
      await writeTable(marked(table, { stage: stageMark(stage) }), format),
    );
  }
}

export async function analyseCommand(paths: string | readonly string[], flags: unknown): Promise<void> {
  const options = parseAnalyseFlags(flags);
  const { files, name, unread } = await readInputTables([paths].flat());
  if (unread.length > 0) warn(printable(`Did not read ${listSome(unread)}.`));
  const analysed = await readAndAnalyse(files, name, options);
  const { kind, file, results } = analysed;
  const described = kind === "ratings" ? ratingsReport(results, options) : choicesReport(results, file);
  const report = withTests(described, results);
  if (report.stage === "simulated") warn("These answers are simulated.");
  if (report.stage === "pilot") warn("These answers are from a pilot.");
  for (const warning of report.warnings) warn(printable(warning));
  if (options.tables !== undefined) await saveTables(report, options.tables, options.format);
  if (options.figures !== undefined)
    await (await import("./figures")).saveFigures(analysed, options.figures, options.target);
  if (options.json) printJson(results);
  else printReport(report);
}
