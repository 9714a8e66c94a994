import type { TrackAnswer } from "../adaptive/tracks";
import type { Comparison } from "../choices/bradley-terry";
import type { DetectionTrial } from "../choices/detection";
import { type ChoiceOptions, choiceReader } from "./choices/choice-readers";
import { COUNTED_NOTE } from "./counts";
import { questionFiles, questionRepeats, questionSpellings } from "./doubts";
import { type ExportedFamily, familyCollector, stageReader } from "./own-export";
import { trackReader } from "./read-tracks";
import { repeatWatcher } from "./repeats";
import { openRows } from "./row-reader";
import { fileOf } from "./table/join";
import type { TableInput } from "./table/open-table";

/** A choice with its factors. The value is 1 if the flaw was detected, or else if the first stimulus was chosen. */
interface ChoiceOutcome {
  participant: string;
  value: number;
  factors: Record<string, string>;
  /** For a choice between two stimuli: the one that the factors do not name. */
  other?: { stimulus: string; cameFirst: boolean };
}

export interface PairsFile {
  pairs: Comparison[];
  detections: DetectionTrial[];
  /** The trials of adaptive tracks, if our own export has any. They are in neither list above. */
  tracked?: TrackAnswer[];
  /** One for each choice in the first two lists, if factors were asked for. */
  outcomes?: ChoiceOutcome[];
  /** The stage of our own export. */
  stage: string | null;
  /** Those of our own export. A direction says how ratings would move, which is against how detection does. */
  families: ExportedFamily[];
  warnings: string[];
  /** Those of the warnings that only the user can settle. */
  doubts: string[];
}

const VALUES = { first: 1, second: 0, tie: 0.5 };

/** Reads choices between two stimuli, or right and wrong answers, from any table of them or from our own export. */
export async function readPairs(input: TableInput, name: string, options: ChoiceOptions = {}): Promise<PairsFile> {
  const rows = await openRows(input, name, options, "chosen");
  const { grid, remarks } = rows;
  const people = rows.participantColumns();
  remarks.mean(people, "participant");
  const choices = choiceReader(rows, people.length > 0, options);
  const whose = rows.whoseIn(people);
  const readName = rows.nameReader("participant");
  const isAnonymous = choices.isCounted && people.length === 0;
  const kinds = rows.kindsBeside([...people, ...choices.columns], whose);
  const repeats = repeatWatcher(grid, kinds.spare);
  const readStage = stageReader(grid);
  const described = familyCollector(grid);
  const readTrack = rows.isExport ? trackReader(rows) : null;

  const file: Omit<PairsFile, "families" | "warnings" | "doubts"> = { pairs: [], detections: [], stage: null };
  if (options.factors?.length) file.outcomes = [];
  const numbers = new Map<string, number>();
  const answeredFiles = new Set<number>();
  rows.eachRow((cells, line) => {
    file.stage = readStage(cells, line);
    const kind = kinds.kind(cells, line);
    if (kind === "practice" || kind === "reference")
      return remarks.skip("row of practice or an announced benchmark", line);
    if (kind === "attention") return remarks.skip("row of an attention check", line);
    if (rows.excluded(cells, line)) return remarks.skip("row marked as excluded", line);
    const said = choices.read(cells, line);
    if (!said) return remarks.skip("row with no choice", line);
    for (const { pair, isSwapped = false, correct, rung, times = 1 } of said) {
      const { family, level } = rung ?? { family: rows.family(cells, line), level: rows.level(cells, line) };
      const detection = correct !== undefined && family !== null && level !== null ? { family, level, correct } : null;
      described.add(family, cells);
      if (!pair && !detection)
        return remarks.skip("row with neither two different stimuli nor a level to detect", line);
      answeredFiles.add(fileOf(line));
      const track = readTrack?.(cells, line, level);
      const stimulus = cells[choices.stimulus ?? -1] || (pair?.first ?? `${family} ${level}`);
      const factors = rows.factorsOf(cells, { stimulus: rows.nameIn(stimulus), family, level });
      const other = pair && correct === undefined ? { stimulus: pair.second, cameFirst: isSwapped } : undefined;
      const thing = JSON.stringify(pair ? [pair.first, pair.second].sort() : [family, level]);
      for (let left = times; left > 0; left--) {
        const participant = isAnonymous ? String(numbers.size + 1) : readName(whose(cells, line), line, people[0] ?? 0);
        if (track && family !== null && level !== null) {
          file.tracked ??= [];
          file.tracked.push({
            participant,
            family,
            level,
            picked: correct === true || pair?.chosen === "first",
            track,
          });
          continue;
        }
        if (!numbers.has(participant)) numbers.set(participant, numbers.size);
        repeats.add(isAnonymous ? 0 : (numbers.get(participant) ?? 0), thing, cells);
        if (pair) file.pairs.push({ participant, ...pair });
        if (detection) file.detections.push({ participant, ...detection });
        const value = correct === undefined ? VALUES[pair?.chosen ?? "tie"] : Number(correct);
        if (factors) file.outcomes?.push({ participant, value, factors, ...(other && { other }) });
      }
    }
  });

  if (isAnonymous) remarks.doubts.add(COUNTED_NOTE);
  if (!rows.isExport && numbers.size > 0) {
    const { first = [], second = [] } = choices.stimuli ?? {};
    questionFiles(rows, people.length === 0 && !isAnonymous, answeredFiles);
    questionRepeats(rows, repeats.distinguishing(), people, choices.stimuli ? { first, second } : {});
    questionSpellings(
      rows,
      file.pairs.flatMap((pair) => [pair.first, pair.second]),
      "stimuli",
    );
  }
  return { ...file, families: described.families(), warnings: remarks.warnings(), doubts: [...remarks.doubts] };
}
