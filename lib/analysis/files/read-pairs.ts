import { isMissing } from "@/lib/tables/numbers";
import { quoted } from "@/lib/tables/read-grid";
import type { TrackAnswer } from "../adaptive/tracks";
import type { Comparison } from "../choices/bradley-terry";
import type { DetectionTrial } from "../choices/detection";
import { type ExportedFamily, familyCollector, isOwnExport, stageReader } from "./own-export";
import { type ColumnMapping, namedColumn, requireColumn } from "./rating-columns";
import { trackReader } from "./read-tracks";
import { openRows, type RowOptions, type Rows } from "./row-reader";

export interface PairsFile {
  pairs: Comparison[];
  detections: DetectionTrial[];
  /** The trials of adaptive tracks, if our own export has any. They are in neither list above. */
  tracked?: TrackAnswer[];
  /** The stage of our own export. */
  stage: string | null;
  /** Those of our own export. A direction says how ratings would move, which is against how detection does. */
  families: ExportedFamily[];
  warnings: string[];
}

/** What a row says: a choice between two stimuli, whether a replica was told from the true drive, or both. */
interface Choice {
  pair?: Omit<Comparison, "participant">;
  correct?: DetectionTrial["correct"];
}

type ChoiceReader = (cells: readonly string[], line: number, answer: string) => Choice;

function nameColumn(rows: Rows, column: number, what: string) {
  const read = rows.nameReader(what);
  return (cells: readonly string[], line: number) => read(cells[column] ?? "", line, column);
}

/** The answer is a stimulus's name, or `first`, `second` or `tie`. To prefer the benchmark is to detect the other. */
function plainChoices(rows: Rows, mapping: ColumnMapping, answerColumn: number, benchmark?: string): ChoiceReader {
  const readFirst = nameColumn(rows, requireColumn(rows.grid, "first", mapping), "first stimulus");
  const readSecond = nameColumn(rows, requireColumn(rows.grid, "second", mapping), "second stimulus");
  return (cells, line, answer) => {
    const first = readFirst(cells, line);
    const second = readSecond(cells, line);
    if (first === second) return {};
    const chosen = answer === first ? "first" : answer === second ? "second" : answer.toLowerCase();
    if (chosen !== "first" && chosen !== "second" && chosen !== "tie") {
      const message = `${quoted(answer)} is neither of the two stimuli, nor first, second or tie`;
      throw rows.grid.error(message, line, answerColumn);
    }
    const pair = { first, second, chosen } as const;
    if (benchmark !== first && benchmark !== second) return { pair };
    return { pair, correct: chosen === "tie" ? 0.5 : pair[chosen] === benchmark };
  };
}

/** The answer is 1 or 2, for a clip's place in the trial, and `side` is the place of the row's stimulus. */
function exportedChoices(rows: Rows, answerColumn: number): ChoiceReader {
  const { grid } = rows;
  const method = namedColumn(grid, "method");
  const side = namedColumn(grid, "side");
  const readStimulus = nameColumn(rows, namedColumn(grid, "stimulus"), "stimulus");
  const readOther = nameColumn(rows, namedColumn(grid, "otherStimulus"), "other stimulus");
  return (cells, line, answer) => {
    if (cells[method] !== "pair" && cells[method] !== "detection") return {};
    if (answer !== "1" && answer !== "2") throw grid.error(`${quoted(answer)} is neither 1 nor 2`, line, answerColumn);
    const picked = answer === cells[side];
    if (cells[method] === "detection") return { correct: picked };
    const chosen = picked ? "first" : "second";
    return { pair: { first: readStimulus(cells, line), second: readOther(cells, line), chosen } };
  };
}

/** Reads one choice a row, from a table of participant, first, second and chosen, or from our own export. */
export async function readPairs(
  bytes: Uint8Array,
  name: string,
  options: RowOptions & { benchmark?: string } = {},
): Promise<PairsFile> {
  const rows = await openRows(bytes, name, options, "chosen");
  const { grid, mapping } = rows;
  const answerColumn =
    mapping.rating === undefined ? requireColumn(grid, "chosen", mapping) : namedColumn(grid, mapping.rating);
  const readChoice = isOwnExport(grid)
    ? exportedChoices(rows, answerColumn)
    : plainChoices(rows, mapping, answerColumn, options.benchmark);
  const readParticipant = nameColumn(rows, requireColumn(grid, "participant", mapping), "participant");
  const readStage = stageReader(grid);
  const described = familyCollector(grid);
  const readTrack = isOwnExport(grid) ? trackReader(rows) : null;

  const file: Omit<PairsFile, "families" | "warnings"> = { pairs: [], detections: [], stage: null };
  rows.eachRow((cells, line) => {
    file.stage = readStage(cells, line);
    const answer = rows.nameIn(cells[answerColumn] ?? "");
    const kind = rows.kind(cells, line);
    if (kind === "practice" || kind === "reference")
      return rows.skip("row of practice or an announced benchmark", line);
    if (kind === "attention") return rows.skip("row of an attention check", line);
    if (rows.excluded(cells, line)) return rows.skip("row marked as excluded", line);
    if (isMissing(answer)) return rows.skip("row with no choice", line);
    const { pair, correct } = readChoice(cells, line, answer);
    const participant = readParticipant(cells, line);
    const family = rows.family(cells, line);
    const level = rows.level(cells, line);
    described.add(family, cells);
    const track = readTrack?.(cells, line, level);
    if (track && family !== null && level !== null) {
      file.tracked ??= [];
      file.tracked.push({ participant, family, level, picked: correct === true || pair?.chosen === "first", track });
      return;
    }
    if (pair) file.pairs.push({ participant, ...pair });
    if (correct !== undefined && family !== null && level !== null) {
      file.detections.push({ participant, family, level, correct });
    } else if (!pair) rows.skip("row with neither two different stimuli nor a level to detect", line);
  });
  return { ...file, families: described.families(), warnings: rows.warnings() };
}
