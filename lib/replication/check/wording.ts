import type { Artefact } from "../artefacts/artefact";
import type { Moment } from "../artefacts/moments";
import { amountText } from "../artefacts/wording";
import type { Reason } from "./judge";
import type { AppliedLimits } from "./limits";

export const carText = (name: string): string => (/^car\b/i.test(name) ? name.replace(/^C/, "c") : `car ${name}`);

export const timeText = (seconds: number): string => `${seconds.toFixed(2)} s`;

export function momentText({ momentUnit }: Artefact, { size, degrees }: Moment): string {
  return amountText(size, momentUnit) + (degrees === null ? "" : ` (${amountText(degrees, "°")} on screen)`);
}

interface Facts {
  car: string;
  line: number | null;
  reason: Reason;
  level: number;
  baselineLevel: number | null;
  moments: Moment[];
  baselineWorst: Moment | null;
}

export function regressionSentence(artefact: Artefact, facts: Facts, { most }: AppliedLimits): string {
  const { car, line, reason, level, baselineLevel, baselineWorst } = facts;
  const [worst] = facts.moments;
  const amount = (value: number | null) => amountText(value ?? 0, artefact.unit);
  const moment = worst && `${momentText(artefact, worst)} at ${timeText(worst.seconds)}${line ? `, line ${line}` : ""}`;
  const atWorst = moment ? ` The worst is ${moment}.` : "";
  const before = baselineWorst
    ? `The baseline's worst is ${amountText(baselineWorst.size, artefact.momentUnit)}.`
    : "The baseline has none.";
  const sentences = {
    limit: `${amount(level)}, over the limit of ${amount(most)}.${atWorst}`,
    level: `${amount(level)}, up from ${amount(baselineLevel)}.${atWorst}`,
    moments: `${moment}. ${before}`,
  };
  return `${artefact.label}, ${carText(car)}: ${sentences[reason]}`;
}
