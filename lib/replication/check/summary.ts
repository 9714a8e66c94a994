import { itemAt } from "@/lib/arrays";
import { allOf, anyOf } from "@/lib/plain-words";
import { ARTEFACTS, type ArtefactKey, onScreenMeasure } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import { amountText } from "../artefacts/wording";
import type { CheckedCar, CheckedFile, CheckResult, Regression } from "./check";
import { carText } from "./wording";

// What the terminal and the report both say.

/** Null if no artefact was judged. */
function verdictOnArtefacts({ regressions, files }: CheckResult): string | null {
  const failing = ARTEFACTS.filter(({ key }) => regressions.some(({ artefact }) => artefact === key));
  if (failing.length > 0) {
    const areLimits = regressions.every(({ reason }) => reason === "limit");
    const hasLimits = regressions.some(({ reason }) => reason === "limit");
    const what = areLimits
      ? "Over a limit"
      : hasLimits
        ? "Worse than the baseline or over a limit"
        : "Worse than the baseline";
    return `${what}: ${allOf(failing.map(({ label }) => label.toLowerCase()))}.`;
  }
  if (!files.some(({ cars }) => cars.some(({ judged }) => judged.length > 0))) return null;
  return files.some(({ baseline }) => baseline !== null)
    ? "No artefact got worse by more than chance and by enough to matter."
    : "No artefact is over its limit.";
}

function verdictOnRating({ rating, minRating, model }: CheckResult): string | null {
  if (minRating === undefined) return null;
  const what = model?.simulated ? "rating by simulated raters" : "rating";
  if (!rating) return `There is no ${what} to hold against ${minRating}.`;
  return `The ${what} ${rating.value < minRating ? "is under" : "reaches"} ${minRating}.`;
}

export function verdictSentence(result: CheckResult): string {
  const verdicts = [verdictOnArtefacts(result), verdictOnRating(result)].filter((verdict) => verdict !== null);
  // What failed comes first.
  if (verdicts.length > 0)
    return (result.passed || result.regressions.length > 0 ? verdicts : verdicts.reverse()).join(" ");
  const gates = [
    "a baseline (--baseline)",
    "limits (--limits)",
    ...(result.model ? ["a rating to keep (--min-rating)"] : []),
  ];
  return `The artefacts were only measured. To judge them, give ${anyOf(gates)}.`;
}

export interface RegressionGroup {
  /** That of the car with the worst moment. */
  worst: Regression;
  /** Its message, and the other cars. */
  text: string;
}

/** One for each artefact, since sixteen cars often fail alike. */
export function groupedRegressions({ regressions }: CheckedFile): RegressionGroup[] {
  const sizeOf = ({ moments }: Regression) => moments[0]?.size ?? 0;
  return ARTEFACTS.flatMap(({ key }) => {
    const own = regressions.filter(({ artefact }) => artefact === key);
    const [worst] = own.toSorted((one, other) => sizeOf(other) - sizeOf(one));
    if (!worst) return [];
    const others = own.filter((each) => each !== worst).map(({ car }) => carText(car));
    return [{ worst, text: worst.message + (others.length > 0 ? ` Also on ${allOf(others)}.` : "") }];
  });
}

export interface LevelRow {
  artefact: Artefact<ArtefactKey>;
  car: string;
  baseline: string;
  level: string;
  onScreen: string;
  verdict: "failed" | "passed" | "not judged" | "not measured";
}

export function levelRow(file: CheckedFile, artefact: Artefact<ArtefactKey>, checked: CheckedCar): LevelRow {
  const { key, unit } = artefact;
  const { car, levels, degrees, baselineLevels, judged } = checked;
  const text = (value: number | null | undefined, of = unit) =>
    typeof value === "number" ? amountText(value, of) : "";
  const failed = file.regressions.some((each) => each.artefact === key && each.car === car);
  const unjudged = levels[key] === null ? "not measured" : "not judged";
  return {
    artefact,
    car: levels[key] ? car : "",
    baseline: text(baselineLevels?.[key]),
    level: text(levels[key]),
    onScreen: text(degrees[key], onScreenMeasure(artefact).unit),
    verdict: failed ? "failed" : judged.includes(key) ? "passed" : unjudged,
  };
}

/** A row for each artefact: of the car that failed worst, or else of the one that has most of it. */
export function levelRows(file: CheckedFile): LevelRow[] {
  const groups = groupedRegressions(file);
  return ARTEFACTS.map((artefact: Artefact<ArtefactKey>) => {
    const failed = groups.find(({ worst }) => worst.artefact === artefact.key)?.worst.car;
    const levelOf = ({ car, levels }: CheckedCar) => (car === failed ? Infinity : (levels[artefact.key] ?? -1));
    return levelRow(
      file,
      artefact,
      itemAt(
        file.cars.toSorted((one, other) => levelOf(other) - levelOf(one)),
        0,
      ),
    );
  });
}

/** The cells of a table of levels, header first, without the columns that would be empty. */
export function levelTable(rows: readonly LevelRow[], withCars: boolean): string[][] {
  const columns: [string, (row: LevelRow) => string][] = [
    ["Artefact", ({ artefact }) => artefact.label],
    ["Car", ({ car }) => (withCars ? car : "")],
    ["Baseline", ({ baseline }) => baseline],
    ["Now", ({ level }) => level],
    ["On screen", ({ onScreen }) => onScreen],
    ["Verdict", ({ verdict }) => verdict],
  ];
  const filled = columns.filter(([, cell]) => rows.some((row) => cell(row) !== ""));
  return [filled.map(([header]) => header), ...rows.map((row) => filled.map(([, cell]) => cell(row)))];
}
