import { bradleyTerry } from "@/lib/analysis/choices/bradley-terry";
import { detectionDirection, detectionThresholds } from "@/lib/analysis/choices/detection";
import { groupBy } from "@/lib/arrays";
import { mean, meanShare } from "@/lib/maths/summary";
import type { Trial } from "./compact";
import { conditionsOf, familiesOf } from "./conditions";
import type { StoredVersion } from "./stored";
import type { ChoiceResults } from "./types";

/** `trials` are test trials of people who are not left out, and `scale` is a position in the protocol's list. */
export function pairResults(trials: readonly Trial[], scale: number): ChoiceResults {
  const { scores, notes } = bradleyTerry(
    trials.map((trial) => ({
      participant: trial.session.participant,
      first: trial.subject.stimulus,
      second: trial.subject.otherStimulus ?? "",
      chosen: trial.rating(scale) === trial.subject.side ? "first" : "second",
    })),
  );
  return { scores, detected: [], detection: [], notes };
}

export function detectionResults(
  trials: readonly Trial[],
  scale: number,
  versions: readonly StoredVersion[],
): ChoiceResults {
  const answers = trials.map((trial) => {
    const { stimulus, family, level, side } = trial.subject;
    return { participant: trial.session.participant, stimulus, family, level, correct: trial.rating(scale) === side };
  });
  const byStimulus = groupBy(answers, ({ stimulus }) => stimulus);
  const detected = conditionsOf(versions).flatMap(({ stimulus }) => {
    const people = [...groupBy(byStimulus.get(stimulus) ?? [], ({ participant }) => participant).values()];
    const shares = people.map((own) => mean(own.map(({ correct }) => Number(correct))));
    return shares.length > 0 ? { stimulus, n: shares.length, ...meanShare(shares) } : [];
  });
  const detection = detectionThresholds(
    answers.flatMap(({ participant, family, level, correct }) =>
      family === null || level === null ? [] : { participant, family, level, correct },
    ),
    {
      directions: Object.fromEntries(
        familiesOf(versions).map(({ name, direction }) => [name, detectionDirection(direction)]),
      ),
    },
  );
  const missing =
    trials.length === 0 ? "There are no answers yet." : "No condition has a family, so there is no level to read.";
  return { scores: [], detected, detection, notes: detection.length > 0 ? [] : [missing] };
}
