import type { Inference } from "@/lib/analysis/inference/types";
import type { DependentVariable } from "@/lib/design/tests/dependent-variables";
import type { TestFactor } from "@/lib/design/tests/factors";
import type { StatedTests } from "@/lib/protocol/preregistration";
import type { StudyResults } from "../types";

/** Tests that were run together. Holm's correction is over the contrasts of one run. */
export interface TestRun {
  /** Planned tests were in the protocol before the first of these ratings. Under a filter, none is. */
  standing: "planned" | "exploratory";
  /** The protocol's pre-registration, the study's analysis plan, or what the design suggests if neither has any. */
  source: "preregistration" | "plan" | "proposal";
  tests: StatedTests;
  /** Whether its model is the pre-registered one, so that only its comparisons are given. */
  repeatsModel: boolean;
  inference: Inference;
}

export interface TestedVariable extends DependentVariable {
  /** Those that a test can name. */
  factors: TestFactor[];
  proposed: StatedTests;
  /** The planned tests come first. */
  runs: TestRun[];
}

interface Registered {
  /** The one under which the first of these ratings was given. */
  version: number;
  hash: string;
  hypotheses: string[];
  participants: number | null;
}

export interface StudyTests extends Pick<StudyResults, "stage" | "simulated" | "filter"> {
  preregistration: Registered | null;
  variables: TestedVariable[];
  /** A sentence for each departure from the pre-registration. Those of the analysis plan are in the results. */
  departures: string[];
}
