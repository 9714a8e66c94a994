import type { Measures } from "@/lib/replication/measures/measures";
import type { Timings } from "./timings";

/** What a job hands from one turn to the next, which another process may take. */
export interface JobNotes {
  timings: Timings;
  /** The typical runs that have been made of the recipe that is being baked. */
  typical?: { key: string; runs: Measures[] };
}

export interface JobEstimate {
  /** Of the job's own work, without any waiting. Null until enough has been timed. */
  secondsLeft: number | null;
  /** What is left of the run that is under way or comes next. A run is never interrupted for another job. */
  runSeconds: number;
}

/** One spell of work on a job. The work keeps `notes` and `estimate` current, and they are saved for it. */
export interface Turn {
  readonly studyId: string;
  readonly isLong: boolean;
  /** Aborts when the job is cancelled, in any process, or this process stops. */
  readonly signal: AbortSignal;
  readonly notes: JobNotes;
  estimate: JobEstimate;
  /** Whether to stop at the next chance, so that another job has a turn. */
  isOver(): boolean;
}

/** `too-slow` is for a turn among short work that met a run which does not belong there. */
export type TurnEnd = "done" | "unfinished" | "too-slow";
