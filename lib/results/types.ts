import type { ContinuousShares } from "@/lib/analysis/feedback/shares";
import type { MeasuredResults } from "@/lib/analysis/measures/with-measures";
import type { Analysis, ConditionMeasures } from "@/lib/analysis/types";
import type { IntervalMethod } from "@/lib/maths/bend";
import type { Direction } from "@/lib/maths/curve";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { ChoiceResults } from "@/lib/methods/analysis";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import type { Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import type { Stage } from "@/lib/protocol/stage";
import type { DrivingResults } from "./driving/types";

export type ExclusionRule = Protocol["exclude"][number];

/** What a caller may ask beyond the stage and version. */
export interface ResultOptions {
  /** Keep only those who gave `answer` to this question. */
  question?: string;
  answer?: string;
  /** A question, or "version". */
  split?: string;
}

export type ScaleResults = Analysis & Omit<MeasuredResults, "errorEquivalence">;
export type ScaleSummary = Pick<Analysis, "stimuli" | "families" | "equivalence" | "method">;

export interface TimeShares extends ContinuousShares {
  /** Half the width of the interval of `shares.poor`. */
  poorCi95: number | null;
}

export interface RaterFlag {
  rule: ExclusionRule;
  /** Null for a rule that looks at the session and not at its ratings. */
  scale: string | null;
  reason: string;
}

export interface FlaggedRater {
  participant: string;
  flags: RaterFlag[];
  /** Those of the rules in force that flagged them. With any, they are left out. */
  excludedBy: ExclusionRule[];
  /** The rules that would leave them out, had a researcher not chosen to keep them. */
  keptDespite?: ExclusionRule[];
}

/** Participants, who rated the condition. */
export interface ConditionExclusions {
  stimulus: string;
  rated: number;
  byResearcher: number;
  byRule: number;
  kept: number;
}

export interface Screening {
  /** Those that apply to any session. */
  rules: ExclusionRule[];
  /** Null where the same rules apply to every session. */
  rulesByVersion: { version: number; rules: ExclusionRule[] }[] | null;
  flagged: FlaggedRater[];
  conditions: ConditionExclusions[];
  /** The results had no rule been applied. Null where the rules left nobody out. */
  withoutRules: { scales: Record<string, ScaleSummary>; choices: Record<string, ChoiceResults> } | null;
}

/** `started` is the sum of all the others but `unfinished`, which counts among the `analysed`. A reason for being screened out is left out if nobody had it. */
export interface AnalysedCounts extends Partial<Record<ScreenOutReason, number>> {
  started: number;
  withdrawn: number;
  otherVersions: number;
  unrated: number;
  byResearcher: number;
  byRule: number;
  filteredOut: number;
  analysed: number;
  unfinished: number;
}

export interface DriveFacts {
  /** In m/s. */
  meanSpeed: number;
  /** In m/s², weighted by itself, so that straights count for nothing. */
  bendAcceleration: number;
}

/** A family of videos has no facts of its drive, unless they have logs. */
export interface FamilyFacts extends Partial<DriveFacts> {
  name: string;
  unit: string;
  direction: Direction;
  /** The kind of sender, where the family's level is that sender's threshold. */
  thresholdOf: string | null;
  /** Given where the level is the milliseconds between a periodic sender's packets. */
  isSendInterval?: true;
}

export interface SplitResults {
  label: string;
  participants: number;
  scales: Record<string, ScaleSummary>;
  choices: Record<string, ChoiceResults>;
}

export interface AnswerCounts {
  column: string;
  label: string;
  /** Of those who are not left out, whatever the filter. */
  answers: { answer: string; count: number }[];
}

export interface StudyResults {
  stage: Stage;
  simulated: boolean;
  method: string;
  /** As the newest of the versions has it. */
  adaptive?: Protocol["adaptive"];
  /** Those analysed. */
  versions: { number: number; hash: string }[];
  plan: "as-planned" | "changed";
  /** A sentence for each departure from the analysis that those versions planned. */
  departures: string[];
  /** Only where levels are read off a curve. */
  intervals?: IntervalMethod;
  filter: { question: string; answer: string } | null;
  sessions: AnalysedCounts;
  scaleDefinitions: Scale[];
  /** By the scale's id. Empty for methods that ask for a choice, which have `choices`. */
  scales: Record<string, ScaleResults>;
  choices: Record<string, ChoiceResults>;
  /** Only for a study in which participants drive. */
  driving?: DrivingResults;
  errorEquivalence: EquivalenceTable[];
  /** Whether anybody in the results was asked for feedback during the clips. */
  hasFeedback: boolean;
  continuous: TimeShares[];
  /** The measures of the clips that were shown, averaged over showings. */
  conditions: ConditionMeasures[];
  families: FamilyFacts[];
  screening: Screening;
  questions: AnswerCounts[];
  /** Null unless a split was asked for. */
  groups: SplitResults[] | null;
  notes: string[];
}
