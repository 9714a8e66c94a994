import { itemAt } from "@/lib/arrays";
import { axisFor } from "@/lib/maths/curve";
import { type Outcome, posteriorAfter, type QuestModel, questModel, thresholdChances } from "./quest-plus";
import type { TrackTask } from "./tasks";

/** The levels that a track can show. Its rungs, which are the model's stimuli, run from the faintest flaw to the strongest. */
export interface Ladder {
  task: TrackTask;
  levels: readonly number[];
  model: QuestModel;
  levelAt(position: number): number;
}

export const MOST_LADDER_LEVELS = 60;
const THRESHOLDS_ACROSS = 32;
/** Thresholds go on past each end, so that one which lies there is not taken for the end itself. */
const THRESHOLDS_BEYOND = 8;
/** Levels that include 0 have no logarithm, so their span counts as much as one from 1 to 16. */
const LINEAR_SPAN = Math.log(16);
const MOST_KEPT = 64;

const kept = new Map<string, Ladder>();

function buildLadder(task: TrackTask, levels: readonly number[]): Ladder {
  const axis = axisFor(levels);
  const start = axis.position(itemAt(levels, 0));
  const extent = axis.position(itemAt(levels, levels.length - 1)) - start;
  const span = axis.kind === "log" ? Math.abs(extent) : LINEAR_SPAN;
  const thresholds = Array.from(
    { length: THRESHOLDS_ACROSS + 2 * THRESHOLDS_BEYOND + 1 },
    (_, step) => (span * (step - THRESHOLDS_BEYOND)) / THRESHOLDS_ACROSS,
  );
  const positions = levels.map((level) => (span * (axis.position(level) - start)) / extent);
  return {
    task,
    levels,
    model: questModel(positions, thresholds, task.curves),
    levelAt: (position) => axis.level(start + (extent * position) / span),
  };
}

/** Of two different levels or more. */
export function ladderOf(task: TrackTask, levels: readonly number[]): Ladder {
  const key = `${task.name} ${levels}`;
  const ladder = kept.get(key) ?? buildLadder(task, levels);
  if (kept.size >= MOST_KEPT && !kept.has(key)) kept.clear();
  kept.set(key, ladder);
  return ladder;
}

/** Levels, of which any may lie beyond the ladder. */
export interface ThresholdFit {
  level: number;
  low: number;
  high: number;
}

/** The posterior's median, and the interval that holds its middle 95%. */
export function fitThreshold({ model, levelAt }: Ladder, outcomes: readonly Outcome[]): ThresholdFit {
  const { thresholds } = model;
  const chances = thresholdChances(model, posteriorAfter(model, outcomes));
  const width = itemAt(thresholds, 1) - itemAt(thresholds, 0);
  // Each threshold stands for the stretch around it.
  const levelBelow = (share: number): number => {
    let [at, left] = [0, share];
    while (left > itemAt(chances, at)) left -= itemAt(chances, at++);
    return levelAt(itemAt(thresholds, at) + width * (left / itemAt(chances, at) - 0.5));
  };
  const ends = [levelBelow(0.025), levelBelow(0.975)];
  return { level: levelBelow(0.5), low: Math.min(...ends), high: Math.max(...ends) };
}
