import type { Analysis, FamilyResult } from "@/lib/analysis/types";
import type { OutcomeKey } from "@/lib/replication/driving/outcomes";
import type { ReplayStanding } from "./standing";

/** As for a scale. `mos` is then the mean of participants' means, in the outcome's unit. */
export interface OutcomeResults extends Pick<Analysis, "stimuli" | "families" | "equivalence" | "method"> {
  /** The trials that have this outcome. */
  trials: number;
  /** How much worse than at a family's mildest level counts as driving worse. Null if people do not differ at all. */
  worseBy: number | null;
  /** The same curves, of how much worse each participant drove than at that level. Each threshold is at `worseBy`. */
  worsening: FamilyResult[];
}

export interface DrivingResults {
  /** The driven test trials of those analysed. */
  trials: Record<ReplayStanding, number>;
  /** Only those that some trial has. */
  outcomes: Partial<Record<OutcomeKey, OutcomeResults>>;
}
