import { declare, type MeasureLabel } from "../measures/measures";
import { type DrivingTask, TASKS } from "./task";

/** A measure of how somebody drove. */
export interface Outcome<Key extends string = string> extends MeasureLabel<Key> {
  worse: "higher" | "lower";
  /** Those in which it is measured. */
  tasks: readonly DrivingTask["task"][];
}

const outcome = <const Key extends string>(
  label: MeasureLabel<Key>,
  { worse = "higher", tasks = TASKS }: Partial<Pick<Outcome, "worse" | "tasks">> = {},
): Outcome<Key> => ({ ...label, worse, tasks });

export const OUTCOMES = [
  outcome(
    declare("meanGap", "Mean gap", "m", "From bumper to bumper along the road, to where the car ahead truly was."),
  ),
  outcome(
    declare(
      "gapSd",
      "Gap variation",
      "m",
      "The standard deviation, over the trial, of the gap to where the car ahead truly was.",
    ),
  ),
  outcome(
    declare("contacts", "Contacts", "", "Touches of a replica. Those less than half a second apart count as one."),
  ),
  outcome(declare("offRoadSeconds", "Time off the road", "s", "With the middle of the car beyond the road's edge.")),
  outcome(
    declare(
      "steeringReversals",
      "Steering reversals",
      "a minute",
      "Turns of the wheel the other way, by at least 5% of its whole travel.",
    ),
  ),
  outcome(
    declare(
      "brakeReactionSeconds",
      "Braking reaction",
      "s",
      "In following, the mean time from the true car's sudden braking to the driver's, where that came within 3 s.",
    ),
    { tasks: ["follow"] },
  ),
  outcome(
    declare(
      "overtakeSeconds",
      "Time to overtake",
      "s",
      "Until the car was a length ahead of every replica. Empty in following, or if it never was.",
    ),
    { tasks: ["overtake", "race"] },
  ),
  outcome(
    declare(
      "finishSeconds",
      "Lap time",
      "s",
      "From the start to the finish line, which is a whole lap from the start point 0. Empty in following, or if it was not reached.",
    ),
    { tasks: ["overtake", "race"] },
  ),
  outcome(declare("putBacks", "Times put back", "", "On the road, at the driver's wish or on reaching the barriers.")),
  outcome(declare("drivenMetres", "Distance driven", "m", "The length of the car's path."), { worse: "lower" }),
];

export type OutcomeKey = (typeof OUTCOMES)[number]["key"];
export type DrivingOutcomes = Record<OutcomeKey, number | null>;
