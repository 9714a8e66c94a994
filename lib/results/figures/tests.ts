import { labelled } from "@/lib/analysis/wording";
import type { Chart, ChartAxis } from "@/lib/figures/chart";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { TestedVariable, TestRun } from "../inference/types";
import { shareAxis, wordedAxis } from "./axes";
import { interactionChart } from "./interaction";

function axisOf({ id, name, tested, outcome, measure }: TestedVariable, scales: readonly Scale[]): ChartAxis {
  const scale = scales.find((each) => each.id === id);
  if (scale && tested === "ratings") return wordedAxis(name, rangeOf(scale));
  const what = measure?.name ?? name;
  const label = labelled(what.charAt(0).toUpperCase() + what.slice(1), measure?.unit ?? "");
  return outcome === "choice" || tested === "wins" ? shareAxis(label) : { label };
}

/** The interaction plot of a study's tests. */
export function runChart(variable: TestedVariable, run: TestRun, scales: readonly Scale[]): Chart | null {
  const subject = { id: `${variable.id}-${run.standing}`, name: variable.name };
  const chart = interactionChart(subject, run.inference, axisOf(variable, scales));
  return chart && { ...chart, title: `${chart.title} (${run.standing})` };
}
