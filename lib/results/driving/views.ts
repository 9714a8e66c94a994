import { labelled } from "@/lib/analysis/wording";
import { OUTCOMES, type Outcome } from "@/lib/replication/driving/outcomes";
import type { CurveView } from "../scale-view";
import type { StudyResults } from "../types";
import type { OutcomeResults } from "./types";

export interface OutcomeView extends CurveView {
  outcome: Outcome;
  results: OutcomeResults;
}

/** One for each measure of driving that some trial has. A scale of the same id keeps that name. */
export function outcomeViews({ driving, families, scaleDefinitions }: StudyResults): OutcomeView[] {
  return OUTCOMES.flatMap((outcome) => {
    const { key, label, unit } = outcome;
    const results = driving?.outcomes[key];
    const id = scaleDefinitions.some((scale) => scale.id === key) ? `driving-${key}` : key;
    return results ? { id, name: labelled(label, unit), families, outcome, results } : [];
  });
}
