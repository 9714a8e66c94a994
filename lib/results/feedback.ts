import type { ContinuousRecord } from "@/lib/analysis/feedback/continuous";
import { pooledShares } from "@/lib/analysis/feedback/shares";
import { bestLag, feedbackOverTime, type TimelinePoint } from "@/lib/analysis/feedback/timeline";
import { itemAt } from "@/lib/arrays";
import type { Point, Road } from "@/lib/clip/clip";
import { score } from "@/lib/maths/summary";
import { erringCar, type Run } from "@/lib/replication/run";
import type { Trial } from "./compact";
import type { TimeShares } from "./types";

export const FEEDBACK_STEP_SECONDS = 0.1;
const MOST_ERROR_POINTS = 1200;

export interface ClipFeedback {
  participants: number;
  seconds: number;
  /** With no lag, so that a page can try any. */
  timeline: TimelinePoint[];
  bestLag: { lagSeconds: number; correlation: number } | null;
  /** In metres. Where steps are merged, the largest stands. Like the path, it is empty for a video with no log. */
  errors: { t: number; error: number }[];
  /** Where the true car is at each point of the timeline. */
  path: Point[];
  road: Road | null;
}

export interface ChosenClip extends ClipFeedback {
  /** Names it in an address. */
  key: string;
  label: string;
}

function recordsOf(trials: readonly Trial[]): ContinuousRecord[] {
  return trials
    .filter(({ subject }) => subject.hasFeedback)
    .map((trial) => ({
      participant: trial.session.participant,
      stimulus: trial.subject.stimulus,
      seconds: trial.subject.seconds,
      changes: trial.changes(),
    }));
}

/** From the test trials, which are all or none of any one participant's. */
export function sharesOfTime(stimuli: readonly string[], tested: Iterable<Trial>): TimeShares[] {
  const firstShowings = new Map<string, Trial[]>(stimuli.map((stimulus) => [stimulus, []]));
  for (const trial of tested) if (trial.holdsTimeShares()) firstShowings.get(trial.subject.stimulus)?.push(trial);
  return [...firstShowings].flatMap(([stimulus, trials]) => {
    const people = trials.map((trial) => trial.timeShares());
    if (people.length === 0) return [];
    return { ...pooledShares(stimulus, people), poorCi95: score(people.map(({ poor }) => poor)).ci95 };
  });
}

/** `trials` are the showings of one clip. `run` is what made it, or a video's log. */
export function feedbackOnClip(trials: readonly Trial[], run: Run | null, seconds: number): ClipFeedback {
  const records = recordsOf(trials);
  const timeline = feedbackOverTime(records, { stepSeconds: FEEDBACK_STEP_SECONDS });
  const given = { participants: new Set(records.map(({ participant }) => participant)).size, seconds, timeline };
  if (!run) return { ...given, bestLag: null, errors: [], path: [], road: null };
  const { stepSeconds, world } = run;
  const { errors, truth } = erringCar(run);
  const merged = Math.ceil(errors.length / MOST_ERROR_POINTS);
  return {
    ...given,
    bestLag: bestLag(records, errors, stepSeconds),
    errors: Array.from({ length: Math.ceil(errors.length / merged) }, (_, at) => ({
      t: at * merged * stepSeconds,
      error: Math.max(...errors.slice(at * merged, (at + 1) * merged)),
    })),
    path: timeline.map(({ t }) => {
      const { x, y } = itemAt(truth.poses, Math.min(Math.round(t / stepSeconds), truth.poses.length - 1));
      return { x, y };
    }),
    road: world.road,
  };
}
