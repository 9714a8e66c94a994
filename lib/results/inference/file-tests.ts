import { type AnalysedFile, type FileOptions, readAndAnalyse } from "@/lib/analysis/analyse-file";
import { isOwnExport } from "@/lib/analysis/files/own-export";
import { readPairs } from "@/lib/analysis/files/read-pairs";
import { readCodedRatings } from "@/lib/analysis/files/read-ratings";
import type { AnswerTable } from "@/lib/analysis/files/table/open-table";
import { FACTORS_OF_SESSION, observeChoices } from "@/lib/analysis/inference/choices";
import { levelIn } from "@/lib/analysis/inference/design";
import { observationsOf } from "@/lib/analysis/inference/observations";
import { hasInference } from "@/lib/analysis/inference/requested";
import { type FactorLevels, type Inference, MODEL_TESTS, type Observation } from "@/lib/analysis/inference/types";
import { groupBy } from "@/lib/arrays";
import { type DependentVariable, SHARE } from "@/lib/design/tests/dependent-variables";
import { factorsAmong, type Levels, type TestFactor } from "@/lib/design/tests/factors";
import { proposeTests } from "@/lib/design/tests/model";
import { InputError } from "@/lib/input-error";
import { levelsOnSide, type Side, type StatedTests } from "@/lib/protocol/preregistration";
import { ARTEFACT_MEASURES } from "@/lib/replication/artefacts";

/** What a file's tests can name. A file states no design, so it is found from the answers. */
export interface FileDesign {
  variable: Pick<DependentVariable, "id" | "tested" | "measure" | "modelTests" | "unit">;
  factors: TestFactor[];
  proposed: StatedTests;
}

/** A column with more values than this is a measurement or a remark. */
const MOST_LEVELS = 30;
const OPEN_MEANINGS = [undefined, "stimulus", "filter", "family", "level"];

/** In our own export, the design's factors lie between the settings of the analysis and the artefacts. */
function isOfDesign({ header }: AnswerTable["grid"], name: string, column: number): boolean {
  if (["family", "level", ...FACTORS_OF_SESSION].includes(name)) return true;
  const settings = header.indexOf("scaleRanges");
  return settings >= 0 && column > settings && ARTEFACT_MEASURES.every(({ key }) => key !== name);
}

/** The columns that could be factors, in a table that has been read. The command's flags could not name some. */
function possibleColumns({ grid, remarks }: AnswerTable): string[] {
  const { header } = grid;
  const columns = header.flatMap((name, column) => {
    const isNameable = /^[^,=]+$/.test(name) && header.indexOf(name) === header.lastIndexOf(name);
    const isOpen = OPEN_MEANINGS.includes(remarks.meanings[column]) && name !== "stimulus";
    return isNameable && isOpen && (!isOwnExport(grid) || isOfDesign(grid, name, column))
      ? { name, column, values: new Set<string>() }
      : [];
  });
  grid.eachRow((cells) => {
    for (const { column, values } of columns)
      if (values.size <= MOST_LEVELS && cells[column]) values.add(cells[column]);
  });
  return columns.filter(({ values }) => values.size > 1 && values.size <= MOST_LEVELS).map(({ name }) => name);
}

/** For each participant, the levels of all that they answered. */
function armsOf(observations: readonly Observation[], names: readonly string[]): Levels[][] {
  const known = new Map<FactorLevels, Levels>();
  const levelsOf = (factors: FactorLevels): Levels => {
    const named = () => names.map((name) => [name, levelIn(factors, name)]).filter(([, level]) => level !== undefined);
    const levels = known.get(factors) ?? Object.fromEntries(named());
    known.set(factors, levels);
    return levels;
  };
  const people = [...groupBy(observations, ({ participant }) => participant).values()];
  return people.map((own) => [...new Set(own.map(({ factors }) => levelsOf(factors)))]);
}

/** `table` is the one that gave `analysed`, and so knows what its columns were read as. */
export async function designOfFile(
  table: AnswerTable,
  name: string,
  options: FileOptions,
  analysed: AnalysedFile,
): Promise<FileDesign> {
  if (analysed.kind === "choices" && analysed.results.adaptive)
    throw new InputError(
      "The levels of an adaptive study depend on the answers, so they cannot be tested as factors. The study's own Tests page compares its thresholds.",
    );
  const { grid, remarks } = table;
  const isOfPairs = analysed.kind === "choices" && analysed.file.detections.length === 0;
  const ofStimulus = grid.header.filter((_, column) => remarks.meanings[column] === "stimulus");
  const columns = possibleColumns(table).filter((each) =>
    isOwnExport(grid)
      ? !isOfPairs || FACTORS_OF_SESSION.includes(each)
      : ofStimulus.length > 1 || !ofStimulus.includes(each),
  );
  const common = [...(isOfPairs ? [] : ["family", "level"]), "stimulus"];
  const own = columns.filter((each) => (isOwnExport(grid) || ofStimulus.includes(each)) && !common.includes(each));
  const names = [...new Set([...own, ...common, ...columns])];
  const reading = { ...options, factors: names };
  const { observations, measure } =
    analysed.kind === "choices"
      ? observeChoices(await readPairs(table, name, reading), names)
      : { observations: observationsOf((await readCodedRatings(table, name, reading)).ratings), measure: undefined };
  const arms = armsOf(observations, names);
  const inOrder = new Intl.Collator("en", { numeric: true }).compare;
  const factors = factorsAmong(arms, names).map((factor) =>
    factor.levels.every((level) => Number.isFinite(Number(level)))
      ? factor
      : { ...factor, levels: factor.levels.toSorted(inOrder) },
  );
  const tested = analysed.kind === "ratings" ? "ratings" : isOfPairs ? "wins" : "choices";
  // Of other columns nothing says that they are part of the design. And somebody's missing cell is no gap in it.
  const design = {
    factors: factors.filter((factor) => [...own, ...common, "group"].includes(factor.name)),
    arms: [[...new Set(arms.flat())]],
  };
  const unit = tested === "ratings" ? "points" : SHARE;
  return {
    variable: { id: "ratings", tested, measure, modelTests: [...MODEL_TESTS], unit },
    factors,
    proposed: proposeTests({ design, tested }),
  };
}

/** As `ghostlap analyse` gives them, with the flags of `testFlags`. Null if none is stated. */
export async function testFile(
  table: AnswerTable,
  name: string,
  options: FileOptions,
  tests: StatedTests,
): Promise<Inference | null> {
  const { results } = await readAndAnalyse(table, name, { ...options, ...tests });
  return hasInference(results) ? results : null;
}

export function testFlags({ within, between, interactions, pairwise, contrasts, equivalences }: StatedTests): string[] {
  const side = (own: Side) =>
    levelsOnSide(own)
      .flatMap(([factor, levels]) => levels.map((level) => `${factor}=${level}`))
      .join();
  const both = ({ first, second }: { first: Side; second: Side }) => `${side(first)} vs ${side(second)}`;
  return [
    ...Object.entries({ within, between, pairwise }).flatMap(([flag, names]) =>
      names.length > 0 ? [`--${flag}`, names.join()] : [],
    ),
    ...(interactions === false && within.length + between.length > 0 ? ["--main-effects"] : []),
    ...contrasts.flatMap((each) => ["--contrast", both(each)]),
    ...equivalences.flatMap((each) => ["--equivalent", both(each), "--margin", String(each.margin)]),
  ];
}
