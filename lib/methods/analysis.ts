import type { AdaptiveResults, TrackFacts } from "@/lib/analysis/adaptive/tracks";
import type { PairScore } from "@/lib/analysis/choices/bradley-terry";
import type { FamilyResult, Rating } from "@/lib/analysis/types";
import type { IntervalMethod } from "@/lib/maths/bend";
import type { Direction } from "@/lib/maths/curve";
import type { Share } from "@/lib/maths/summary";
import type { Scale } from "@/lib/protocol/scales";

/** One answer to a test trial. Its `rating` is what the method's `valueFor` makes of it. */
export interface Response extends Rating {
  /** The trial's second condition, if it had one. */
  other?: string;
  track?: TrackFacts;
}

export interface ChoiceResults {
  /** For the pair method. */
  scores: PairScore[];
  /** For the detection method: the share of right answers. */
  detected: (Share & { stimulus: string; n: number })[];
  detection: FamilyResult[];
  /** For an adaptive study. `detection` then has only each panel's threshold. */
  adaptive?: AdaptiveResults;
  notes: string[];
}

export interface ChoiceOptions {
  /** In the order in which to list them. */
  stimuli: readonly string[];
  /** By family, how ratings would move as its level grows. */
  directions: Readonly<Record<string, Direction>>;
  intervals?: IntervalMethod;
  seed?: number;
}

/** For answers that are no ratings, in place of the analysis of ratings. */
interface ChoiceAnalysis {
  analyse(responses: readonly Response[], options: ChoiceOptions): ChoiceResults;
  /** The flags with which `ghostlap analyse` gives the same from the exported file. */
  flags(directions: ChoiceOptions["directions"]): string[];
}

/** What statistical tests are run on: the answers themselves, each condition's wins in its pairs, or each track's threshold. */
export type TestedValues = "ratings" | "choices" | "wins" | "thresholds";

export interface MethodAnalysis {
  tested: TestedValues;
  /** What an answer says of the trial's condition. `side` is where that came in a trial of two clips. */
  valueFor(answer: number, side: number | null): number;
  /** Whether such a value, for a clip that is plainly bad (low) or good (high), fails the check of attention. */
  missesObviousClip(end: "low" | "high", value: number, scale: Scale): boolean;
  choices?: ChoiceAnalysis;
  /** For the methods paragraph. `resampling` ends "with intervals from…". */
  describeScores(resampling: string): string;
  /** Of those that a condition's score is given in. */
  scores(range: { min: number; max: number }): { title: string; unit: string; usualPrecision: number };
  /** Absent where conditions are scored without their levels. */
  levels?: {
    thresholdTitle: string;
    /** Ends the methods paragraph's "and … read from the fit". */
    read: string;
    /** That of the curves, where it is not the scale's. */
    range?: { min: number; max: number };
  };
  /** Why it gives no equivalent levels, if it gives none. */
  lacksEquivalents?: string;
}
