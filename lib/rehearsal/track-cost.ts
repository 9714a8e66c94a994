import { fitThreshold, type Ladder, ladderOf } from "@/lib/analysis/adaptive/ladder";
import type { Outcome } from "@/lib/analysis/adaptive/quest-plus";
import { taskFor } from "@/lib/analysis/adaptive/tasks";
import { counted } from "@/lib/analysis/wording";
import { groupBy, itemAt } from "@/lib/arrays";
import { axisFor } from "@/lib/maths/curve";
import { median } from "@/lib/maths/summary";
import { trialsInTurn } from "@/lib/methods/adaptive/next-trial";
import { levelOf } from "@/lib/methods/adaptive/tracks";
import { trackClips } from "@/lib/methods/adaptive/trials";
import { wasPicked } from "@/lib/methods/choices";
import { expectedMinutes } from "@/lib/methods/duration";
import { planSession } from "@/lib/methods/plan";
import type { TrialAnswer } from "@/lib/protocol/answer";
import type { Protocol } from "@/lib/protocol/schema";
import { type PlannedTrial, sideOf, subjectOf, type TrackTurn } from "@/lib/protocol/trial";
import type { Qualities } from "./model";
import { answerTrial, type Rater } from "./rater";

interface SessionCost {
  /** For each track. */
  trials: number;
  minutes: number;
}

/** What it takes to know one person's levels equally well, by this design and by fixed levels. */
export interface TrackCost {
  adaptive: SessionCost;
  /** `reached` is false if even this many trials fall short. */
  fixed: SessionCost & { levels: number; reached: boolean };
}

const RATERS = 200;
const FIXED_LEVELS = 7;
const MOST_TIMES_AS_LONG = 8;

interface RehearsedTrack {
  ladder: Ladder;
  outcomes: Outcome[];
  /** Answers the fixed design's trial of this number. */
  answerFixed(turn: number): Outcome;
}

/** As a share of the ladder, so that tracks in different units can be set together. */
function intervalShare(ladder: Ladder, outcomes: readonly Outcome[]): number {
  const { position } = axisFor(ladder.levels);
  const { low, high } = fitThreshold(ladder, outcomes);
  const ends = [0, ladder.levels.length - 1].map((rung) => position(itemAt(ladder.levels, rung)));
  return (position(high) - position(low)) / (Math.max(...ends) - Math.min(...ends));
}

function takeTracks(protocol: Protocol, qualities: Qualities, rater: Rater, place: number): RehearsedTrack[] {
  const scale = itemAt(protocol.scales, 0).id;
  const outcomeOf = (trial: PlannedTrial, { rungs, standard }: TrackTurn, ratings: TrialAnswer["ratings"]) => ({
    stimulus: rungs.indexOf(subjectOf(trial).condition ?? -1),
    yes: taskFor(standard !== undefined).isNoticed(wasPicked(ratings[scale] ?? 0, sideOf(trial)) === 1),
  });
  const given = new Map<number, TrialAnswer["ratings"]>();
  const taken: { track: TrackTurn; outcome: Outcome }[] = [];
  for (const [index, trial] of trialsInTurn(protocol, planSession(protocol, place), given)) {
    const { ratings } = answerTrial(protocol, trial, qualities, rater);
    given.set(index, ratings);
    if (trial.track) taken.push({ track: trial.track, outcome: outcomeOf(trial, trial.track, ratings) });
  }
  return [...groupBy(taken, ({ track }) => track.number).values()].map((own) => {
    const { track } = itemAt(own, 0);
    const { rungs } = track;
    const count = Math.min(FIXED_LEVELS, rungs.length);
    return {
      ladder: ladderOf(
        taskFor(track.standard !== undefined),
        rungs.map((rung) => levelOf(protocol, rung)),
      ),
      outcomes: own.map(({ outcome }) => outcome),
      answerFixed(turn) {
        const condition = itemAt(rungs, Math.round((((turn + place) % count) * (rungs.length - 1)) / (count - 1)));
        const clip = Math.floor(turn / count) % itemAt(protocol.conditions, condition).clips.length;
        const shown = trackClips(protocol, track, { condition, clip, isFirst: turn % 2 === 0 });
        const trial: PlannedTrial = { kind: "test", shown, track };
        return outcomeOf(trial, track, answerTrial(protocol, trial, qualities, rater).ratings);
      },
    };
  });
}

/** The same raters go on at fixed levels, fitted as a track is, until their median interval is as narrow. */
export function trackCost(protocol: Protocol, qualities: Qualities, nextRater: () => Rater): TrackCost | undefined {
  const { adaptive } = protocol;
  if (!adaptive) return undefined;
  const tracks = Array.from({ length: RATERS }, (_, place) =>
    takeTracks(protocol, qualities, nextRater(), place),
  ).flat();
  const wanted = median(tracks.map(({ ladder, outcomes }) => intervalShare(ladder, outcomes)));
  const fixed = tracks.map((track) => ({ ...track, outcomes: [] as Outcome[] }));
  const stride = Math.ceil(adaptive.trials / 10);
  let [trials, reached] = [0, false];
  while (!reached && trials < MOST_TIMES_AS_LONG * adaptive.trials) {
    trials += stride;
    for (const { outcomes, answerFixed } of fixed)
      while (outcomes.length < trials) outcomes.push(answerFixed(outcomes.length));
    reached = median(fixed.map(({ ladder, outcomes }) => intervalShare(ladder, outcomes))) <= wanted;
  }
  const levels = Math.min(FIXED_LEVELS, Math.max(...tracks.map(({ ladder }) => ladder.levels.length)));
  return {
    adaptive: { trials: adaptive.trials, minutes: expectedMinutes(protocol) },
    fixed: { trials, minutes: expectedMinutes({ ...protocol, adaptive: { ...adaptive, trials } }), levels, reached },
  };
}

export function costText({ adaptive, fixed }: TrackCost): string {
  const about = fixed.reached ? "about" : "over";
  return `A session takes about ${counted(adaptive.minutes, "minute")}, with ${counted(adaptive.trials, "trial")} in each track. To know each person's level as closely, ${fixed.levels} fixed levels would need ${about} ${counted(fixed.trials, "trial")} in place of each track, and ${about} ${counted(fixed.minutes, "minute")}.`;
}
