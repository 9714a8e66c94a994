import { analyseCoded, screenCoded } from "@/lib/analysis/analyse";
import { type CodedRatings, RatingCoder } from "@/lib/analysis/ratings/coded-ratings";
import type { Analysis, AnalysisOptions } from "@/lib/analysis/types";
import { methodOf } from "@/lib/methods";
import type { ChoiceResults, MethodAnalysis, Response } from "@/lib/methods/analysis";
import { rangeOf } from "@/lib/protocol/scales";
import { intervalsOf, scalesOf } from "./analysis-plan/applied";
import { GROUP_COLUMN } from "./assigned-groups";
import type { SessionFacts, Trial, Trials } from "./compact";
import { conditionsOf, familiesOf, hiddenBenchmark, newestOf } from "./conditions";
import { seatPairs } from "./driving/seats";
import { withTracksOf } from "./raters-page";
import type { StoredVersion } from "./stored";
import type { Subject } from "./subject";
import type { ScaleSummary } from "./types";

/** The number of pairs grows with the square of this. */
export const MOST_CONDITIONS_COMPARED = 60;

export interface Analyses {
  scales: Record<string, Analysis>;
  choices: Record<string, ChoiceResults>;
}

/** What the protocol says about how to analyse any of its scales. */
export function analysisOptions(versions: readonly StoredVersion[]): AnalysisOptions {
  const thresholdPairs = seatPairs(versions);
  return {
    ...(thresholdPairs.length > 0 && { thresholdPairs }),
    directions: Object.fromEntries(familiesOf(versions).map(({ name, direction }) => [name, direction])),
    intervals: intervalsOf(newestOf(versions)),
    benchmark: hiddenBenchmark(versions),
    differences: conditionsOf(versions).length <= MOST_CONDITIONS_COMPARED,
  };
}

type LeftOut = (session: SessionFacts) => boolean;

function responsesOn(scale: number, trials: readonly Trial[], { valueFor }: MethodAnalysis): Response[] {
  return trials.flatMap((trial) => {
    if (!trial.wasAsked(scale)) return [];
    const { stimulus, family, level, otherStimulus, side, track } = trial.subject;
    const rating = valueFor(trial.rating(scale), side);
    return {
      participant: trial.session.participant,
      stimulus,
      family,
      level,
      other: otherStimulus ?? undefined,
      rating,
      track,
    };
  });
}

/** The very rows that ratings.csv holds. `scale` is a position in the protocol's list. */
function ratingsOn(
  versions: readonly StoredVersion[],
  scale: number,
  trials: Trials,
  isLeftOut: LeftOut,
): CodedRatings {
  const { analysis } = methodOf(newestOf(versions).protocol);
  const coder = new RatingCoder(trials.length);
  const items = new Map<Subject, number>();
  for (const trial of trials) {
    if (!trial.wasAsked(scale)) continue;
    const { session, subject, index } = trial;
    let item = items.get(subject);
    if (item === undefined) {
      item = coder.itemNumber(subject.stimulus, subject.family, subject.level, subject.kind, subject.clip);
      items.set(subject, item);
    }
    coder.add(
      coder.participantNumber(session.participant, session.answers[GROUP_COLUMN]),
      item,
      analysis.valueFor(trial.rating(scale), subject.side),
      index,
      isLeftOut(session),
    );
  }
  return coder.finish();
}

/** Of what `analyseTrials` gives for each scale, only the participants. */
export function screenTrials(
  versions: readonly StoredVersion[],
  trials: Trials,
  isLeftOut: LeftOut,
): Record<string, Pick<Analysis, "participants">> {
  const { method, scales } = newestOf(versions).protocol;
  if (methodOf({ method }).analysis.choices) return {};
  return Object.fromEntries(scales.map(({ id }, at) => [id, screenCoded(ratingsOn(versions, at, trials, isLeftOut))]));
}

export function analyseTrials(versions: readonly StoredVersion[], trials: Trials, isLeftOut: LeftOut): Analyses {
  const { analysis } = methodOf(newestOf(versions).protocol);
  const scales = scalesOf(newestOf(versions));
  const { choices } = analysis;
  if (choices) {
    const used = [...trials].filter(({ subject, session }) => subject.kind === "test" && !isLeftOut(session));
    const { directions = {}, intervals } = analysisOptions(versions);
    const options = { stimuli: conditionsOf(versions).map(({ stimulus }) => stimulus), directions, intervals };
    const results = scales.map(({ id }, at) => [id, choices.analyse(responsesOn(at, used, analysis), options)]);
    return { scales: {}, choices: Object.fromEntries(results) };
  }
  const analyses = scales.map((scale, at) => {
    const ratings = ratingsOn(versions, at, trials, isLeftOut);
    return [scale.id, analyseCoded(ratings, { ...analysisOptions(versions), scale: rangeOf(scale) })];
  });
  return { scales: Object.fromEntries(analyses), choices: {} };
}

/** Without what grows with the number of participants. */
export function summarise({
  scales,
  choices,
}: Analyses): Pick<Analyses, "choices"> & { scales: Record<string, ScaleSummary> } {
  const summaries = Object.entries(scales).map(([id, { stimuli, families, equivalence, method }]) => [
    id,
    { stimuli, families, equivalence, method },
  ]);
  return { scales: Object.fromEntries(summaries), choices: withTracksOf(choices, new Set()) };
}
