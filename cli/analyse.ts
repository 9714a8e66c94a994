import { join } from "node:path";
import { analyseCoded } from "@/lib/analysis/analyse";
import { bradleyTerry } from "@/lib/analysis/choices/bradley-terry";
import { detectionDirection, detectionThresholds } from "@/lib/analysis/choices/detection";
import { exportedDirections, HoldsChoices } from "@/lib/analysis/files/own-export";
import { readPairs } from "@/lib/analysis/files/read-pairs";
import { readCodedRatings } from "@/lib/analysis/files/read-ratings";
import { compareWithMeasures, MEASURES_USED } from "@/lib/analysis/measures/with-measures";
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
import { counted } from "@/lib/analysis/wording";
import { InputError } from "@/lib/input-error";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL } from "@/lib/maths/bootstrap";
import { marked, stageMark } from "@/lib/results/marked-table";
import type { Cell } from "@/lib/tables/write-csv";
import { roundedText, writeTable } from "@/lib/tables/write-table";
import { type AnalyseOptions, parseAnalyseFlags } from "./analyse-options";
import { makeOutputFolder, readInputFile, writeOutputFile } from "./files";
import { printable, printJson, printTable, warn } from "./print";

interface Report {
  json: object;
  heading: string;
  tables: ResultTable[];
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

function checkFamilies(path: string, options: AnalyseOptions, rows: readonly { family?: string | null }[]): void {
  for (const family of Object.keys(options.directions)) {
    if (!rows.some((row) => row.family === family))
      throw new InputError(`--direction: ${path} has no family ${family}`);
  }
}

function leftOutWarnings({ practice, excluded, flagged }: Analysis["counts"]): string[] {
  return Object.entries({ "of practice": practice, "marked as excluded": excluded, "by flagged raters": flagged })
    .filter(([, rows]) => rows > 0)
    .map(([why, rows]) => `Left out ${counted(rows, "row")} ${why}.`);
}

async function ratingsReport(path: string, options: AnalyseOptions): Promise<Report> {
  const file = await readCodedRatings(await readInputFile(path), path, { ...options, measures: MEASURES_USED });
  const { ratings, scale, stage, layout, conditions } = file;
  if (ratings.rating.length === 0 && !file.ownExport)
    throw new InputError([`${path} has no ratings.`, ...file.warnings].join(" "));
  checkFamilies(path, options, ratings.items);
  if (options.benchmark !== undefined && !ratings.items.some(({ stimulus }) => stimulus === options.benchmark)) {
    throw new InputError(`--benchmark: ${path} has no stimulus ${options.benchmark}`);
  }
  const directions = { ...exportedDirections(file.families, options.direction), ...options.directions };
  const analysis = analyseCoded(ratings, {
    ...options,
    scale,
    directions,
    benchmark: options.benchmark ?? file.benchmark,
  });
  const measured = conditions.length > 0 ? compareWithMeasures(analysis, conditions, options.target) : null;
  const tables = options.json && options.tables === undefined ? [] : analysisTables(analysis);
  const notes = [...analysis.notes];
  if (measured) {
    tables.push(errorEquivalenceTable(measured.errorEquivalence), ratioTable(measured.ratios));
    tables.push(...bandwidthTables(measured.bandwidth), predictionTable(measured.prediction));
    if (measured.bandwidth.note) notes.push(measured.bandwidth.note);
  }
  if (analysis.families.some(({ participants }) => participants >= FEWEST_PARTICIPANTS_FOR_INTERVAL)) {
    const clips = analysis.method.resampleClips ? "and of clips" : "but not of clips";
    notes.push(`Intervals are 95%. Those for levels cover the choice of participants, ${clips}.`);
  }
  const people = Object.values(analysis.participants).filter(({ leftOut }) => !leftOut).length;
  const simulated = stage === "simulated";
  return {
    json: { ...analysis, ...measured, source: { layout, stage, warnings: file.warnings } },
    heading: `${counted(analysis.counts.used, simulated ? "simulated rating" : "rating")} by ${counted(people, "participant")}`,
    tables,
    warnings: [
      ...file.warnings,
      ...(!scale && analysis.families.length > 0 ? [RANGE_HINT] : []),
      ...leftOutWarnings(analysis.counts),
      ...familyWarnings(analysis.families, notes),
    ],
    notes,
    stage,
  };
}

async function pairsReport(path: string, options: AnalyseOptions): Promise<Report> {
  const { pairs, detections, stage, families, warnings } = await readPairs(await readInputFile(path), path, options);
  const choices = Math.max(pairs.length, detections.length);
  if (choices === 0) throw new InputError([`${path} has no choices.`, ...warnings].join(" "));
  checkFamilies(path, options, detections);
  if (options.benchmark !== undefined && detections.length === 0) {
    throw new InputError(`--benchmark: no row of ${path} has ${options.benchmark}, a family and a level`);
  }
  const { scores, notes } = pairs.length > 0 ? bradleyTerry(pairs, options) : { scores: [], notes: [] };
  const simulated = stage === "simulated";
  const directions = { ...exportedDirections(families, options.direction, detectionDirection), ...options.directions };
  const detection = detectionThresholds(detections, { ...options, directions });
  return {
    json: { scores, detection, notes, source: { stage, warnings } },
    heading: counted(choices, simulated ? "simulated choice" : "choice"),
    stage,
    tables: [pairScoreTable(scores), detectionTable(detection)],
    warnings: [...warnings, ...familyWarnings(detection, notes)],
    notes,
  };
}

function cellText(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" ? roundedText(cell) : printable(cell ?? "-");
}

function printReport({ heading, tables, notes }: Report): void {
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

export async function analyseCommand(path: string, flags: unknown): Promise<void> {
  const options = parseAnalyseFlags(flags);
  const report = await (options.pairs ? pairsReport : ratingsReport)(path, options).catch((error) => {
    if (error instanceof HoldsChoices) return pairsReport(path, options);
    throw error;
  });
  if (report.stage === "simulated") warn("These answers are simulated.");
  if (report.stage === "pilot") warn("These answers are from a pilot.");
  for (const warning of report.warnings) warn(printable(warning));
  if (options.tables !== undefined) await saveTables(report, options.tables, options.format);
  if (options.json) printJson(report.json);
  else printReport(report);
}
