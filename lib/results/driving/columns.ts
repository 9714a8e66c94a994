import { labelled } from "@/lib/analysis/wording";
import { isDriven } from "@/lib/methods/plan";
import { OUTCOMES } from "@/lib/replication/driving/outcomes";
import { type CellColumn, column } from "../export-table";
import type { TrialRecord } from "../records";
import type { StoredVersion } from "../stored";
import { REPLAY_WORDS, replayStanding, usedOutcomes } from "./standing";

const standings = Object.entries(REPLAY_WORDS).map(([standing, meaning]) => `${standing} (${meaning})`);

/** The columns of ratings.csv that only a study with driving has. */
export function drivingColumns(versions: readonly StoredVersion[]): CellColumn<TrialRecord>[] {
  if (!versions.some(({ protocol }) => isDriven(protocol))) return [];
  return [
    column(
      "drivingTask",
      "follow, overtake or race. Empty for a trial that was only watched.",
      ({ planned }) => planned.driving?.task,
    ),
    column(
      "replay",
      `${standings.join(", ")}. Only the first two have driving measures.`,
      ({ planned, trial }) => planned.driving && replayStanding(trial),
    ),
    ...OUTCOMES.map(({ key, label, unit, description }) =>
      column<TrialRecord>(key, `${labelled(label, unit)}. ${description}`, ({ trial }) => usedOutcomes(trial)?.[key]),
    ),
    column(
      "inputDevice",
      "keyboard, gamepad, both, none, or bot for a simulated driver.",
      ({ trial }) => trial.drive?.record.device,
    ),
    column(
      "inputToFrameMs",
      "The median time from an input to the drawing of the first frame that used it, in milliseconds.",
      ({ trial }) => trial.drive?.record.inputToFrameMs?.median,
    ),
    column(
      "longestInputToFrameMs",
      "The longest such time.",
      ({ trial }) => trial.drive?.record.inputToFrameMs?.longest,
    ),
    column(
      "frameMs",
      "The median time from one frame to the next while driving, in milliseconds.",
      ({ trial }) => trial.drive?.record.frameMs?.median,
    ),
    column(
      "p95FrameMs",
      "The time that 95% of those frames stayed within.",
      ({ trial }) => trial.drive?.record.frameMs?.p95,
    ),
  ];
}
