import { InputError } from "@/lib/input-error";
import { allOf } from "@/lib/plain-words";
import { ARTEFACTS, type ArtefactKey } from "../artefacts";
import { amountText } from "../artefacts/wording";
import { type Limits, limitsOn, withoutIgnored } from "../check/limits";
import type { Measures } from "../measures/measures";
import { sizesAmong } from "../rating/inputs";
import type { RatingModel } from "../rating/model-file";
import { formulaRating, type PredictedRating, rateMotion } from "../rating/rate";
import { outsideText } from "../rating/wording";

/** With no `minRating` and no limit's `most`, the aim is to look no worse than the recipe does as it stands. */
export interface SearchAim {
  limits?: Limits;
  /** Without `minRating`, it only rates what is found. */
  model?: RatingModel;
  minRating?: number;
}

/** What every run of a setting must meet. */
export interface Goal {
  kind: "as it stands" | "limits" | "rating" | "rating and limits";
  most: Partial<Record<ArtefactKey, number>>;
  minRating: number | null;
}

const worstOf = (runs: readonly Measures[], key: string): number =>
  Math.max(0, ...runs.map((run) => Number(run[key] ?? 0)));

/** `own` are the runs of the recipe as it stands. A true drive has none, and no artefact. */
export function goalOf({ limits, minRating }: SearchAim, own: readonly Measures[]): Goal {
  const judged = ARTEFACTS.map((artefact) => ({ key: artefact.key, ...limitsOn(artefact, limits) })).filter(
    ({ ignore }) => !ignore,
  );
  const stated = judged.flatMap(({ key, most }) => (most === null ? [] : [[key, most]]));
  const most = Object.fromEntries(stated);
  if (minRating !== undefined) return { kind: stated.length > 0 ? "rating and limits" : "rating", most, minRating };
  if (stated.length > 0) return { kind: "limits", most, minRating: null };
  const noWorse = judged.map(({ key, rise, percent }) => {
    const level = worstOf(own, key);
    return [key, level + Math.max(rise, (level * percent) / 100)];
  });
  return { kind: "as it stands", most: Object.fromEntries(noWorse), minRating: null };
}

/** Without the limits on what no run could show, such as passing through a car that is alone. Refuses a goal of only those. */
export function goalAsJudged(goal: Goal, measured: ReadonlySet<string>): Goal {
  const most = Object.entries(goal.most).filter(([key]) => measured.has(key));
  if (goal.kind !== "limits" || most.length > 0) return { ...goal, most: Object.fromEntries(most) };
  const needs = ARTEFACTS.flatMap(({ key, needs }) => (key in goal.most ? `${key} needs ${needs}` : []));
  throw new InputError(`any setting would meet the limits, since none can be measured on this drive: ${allOf(needs)}`);
}

export interface Standing {
  /** Why it misses the goal. */
  faults: string[];
  /** How near its worst run comes to missing: 1 is the edge. */
  strain: number;
  /** Of its worst run. Null without a model, or if any run is outside the range that was rated. */
  rating: PredictedRating | null;
}

/** Keeps a limit of 0 from dividing by it. */
const LEAST_LIMIT = 1e-9;

function underLimits({ most }: Goal, runs: readonly Measures[]): Omit<Standing, "rating"> {
  const levels = ARTEFACTS.flatMap(({ key, label, unit }) => {
    const limit = most[key];
    if (limit === undefined) return [];
    const level = worstOf(runs, key);
    const fault = `${label}: ${amountText(level, unit)}, over ${amountText(limit, unit)}`;
    return { strain: level / Math.max(limit, LEAST_LIMIT), fault };
  });
  return {
    faults: levels.flatMap(({ strain, fault }) => (strain > 1 ? fault : [])),
    strain: Math.max(0, ...levels.map(({ strain }) => strain)),
  };
}

export function standingOf(goal: Goal, { model, limits }: SearchAim, runs: readonly Measures[]): Standing {
  const limited = underLimits(goal, runs);
  if (!model) return { ...limited, rating: null };
  const sizes = runs.map((run) => withoutIgnored(model, limits, sizesAmong(run)));
  const values = sizes.map((each) => formulaRating(model, each));
  const lowest = Math.min(...values);
  const rated = sizes.map((each) => rateMotion(model, each));
  const outside = rated.find(({ rating }) => rating === null)?.outside ?? [];
  const rating = outside.length > 0 ? null : (rated[values.indexOf(lowest)]?.rating ?? null);
  const { minRating } = goal;
  if (minRating === null) return { ...limited, rating };
  const tooLow = rating && lowest < minRating ? [`Rating: ${lowest.toFixed(2)}, under ${minRating}`] : [];
  return {
    faults: [...limited.faults, ...outside.map(outsideText), ...tooLow],
    strain: Math.max(limited.strain, 1 + (minRating - lowest) / (model.scale.max - model.scale.min)),
    rating,
  };
}
