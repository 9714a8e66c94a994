import { analyse } from "@/lib/analysis/analyse";
import type { Analysis, AnalysisOptions, Rating } from "@/lib/analysis/types";
import { groupBy } from "@/lib/arrays";
import { mean } from "@/lib/maths/summary";
import { OUTCOMES, type Outcome } from "@/lib/replication/driving/outcomes";
import { analysisOptions } from "../analyse-trials";
import { GROUP_COLUMN } from "../assigned-groups";
import type { StoredVersion } from "../stored";
import { type Drive, valuesOf } from "./drives";
import { REPLAY_STANDINGS } from "./standing";
import type { DrivingResults, OutcomeResults } from "./types";

/** Of the standard deviation between participants: Cohen's medium effect. */
const WORSE_BY_DEVIATIONS = 0.5;

type Directions = NonNullable<AnalysisOptions["directions"]>;

/** Where ratings fall with the level, driving is taken to get worse with it. */
function reversed(directions: Directions): Directions {
  return Object.fromEntries(
    Object.entries(directions).map(([family, own]) => [family, own === "falling" ? "rising" : "falling"]),
  );
}

function pooledDeviation({ stimuli }: Analysis): number {
  const spread = Object.values(stimuli).flatMap(({ n, sd }) =>
    sd === null ? [] : { degrees: n - 1, variance: sd * sd },
  );
  const degrees = spread.reduce((total, each) => total + each.degrees, 0);
  return Math.sqrt(spread.reduce((total, each) => total + each.degrees * each.variance, 0) / (degrees || 1));
}

/** Each row less its participant's own mean at the family's mildest level. Whoever lacks that level has no rows. */
function fromMildest(rows: readonly Rating[], directions: Directions, sign: number): Rating[] {
  return [...groupBy(rows, ({ family }) => family)].flatMap(([family, own]) => {
    if (!family) return [];
    const levels = [...new Set(own.map(({ level }) => Number(level)))];
    const mildest = directions[family] === "rising" ? Math.max(...levels) : Math.min(...levels);
    return [...groupBy(own, ({ participant }) => participant).values()].flatMap((theirs) => {
      const base = theirs.flatMap(({ level, rating }) => (level === mildest ? rating : []));
      return base.length === 0 ? [] : theirs.map((row) => ({ ...row, rating: sign * (row.rating - mean(base)) }));
    });
  });
}

export function analyseOutcome(
  { worse }: Pick<Outcome, "worse">,
  rows: readonly Rating[],
  options: AnalysisOptions,
): OutcomeResults {
  const { directions = {} } = options;
  const analysis = analyse(rows, {
    ...options,
    scale: null,
    directions: worse === "higher" ? reversed(directions) : directions,
  });
  const { stimuli, families, equivalence, method } = analysis;
  const worseBy = WORSE_BY_DEVIATIONS * pooledDeviation(analysis) || null;
  const changes = fromMildest(rows, directions, worse === "higher" ? 1 : -1);
  // A threshold is read at a scale's middle, so this one has its middle there, and holds every change.
  const reach = changes.reduce((most, { rating }) => Math.max(most, Math.abs(rating)), 0) + 2 * (worseBy ?? 0);
  const scale = worseBy === null ? null : { min: worseBy - reach, max: worseBy + reach };
  const worsening = analyse(changes, { ...options, scale, directions: reversed(directions) }).families;
  return { stimuli, families, equivalence, method, trials: rows.length, worseBy, worsening };
}

export function analyseDrives(versions: readonly StoredVersion[], drives: readonly Drive[]): DrivingResults {
  const options = { ...analysisOptions(versions), differences: false, thresholdPairs: undefined };
  const outcomes = OUTCOMES.flatMap((outcome) => {
    const rows = valuesOf(drives, outcome.key).map(({ trial: { session, subject, index }, value }): Rating => {
      const { stimulus, family, level, clip } = subject;
      return {
        participant: session.participant,
        group: session.answers[GROUP_COLUMN],
        stimulus,
        family,
        level,
        clip,
        trial: index,
        rating: value,
      };
    });
    return rows.length > 0 ? [[outcome.key, analyseOutcome(outcome, rows, options)]] : [];
  });
  const trials = REPLAY_STANDINGS.map((wanted) => [
    wanted,
    drives.filter(({ standing }) => standing === wanted).length,
  ]);
  return { trials: Object.fromEntries(trials), outcomes: Object.fromEntries(outcomes) };
}
