import { itemAt } from "@/lib/arrays";
import { distanceBetween } from "@/lib/clip/geometry";
import { normal } from "@/lib/maths/random";
import { mean } from "@/lib/maths/summary";
import { clampQuality } from "@/lib/methods/simulated-answers";
import type { ContinuousChange } from "@/lib/protocol/answer";
import { erringCar, type Run } from "@/lib/replication/run";
import { type FittedModel, flawOf, qualityOf } from "./model";
import type { Rater } from "./rater";

const MOMENT_SECONDS = 0.5;
/** A rater's impression must move this far, as a share of the scale, before they report it. */
const WORTH_REPORTING = 0.15;
const POOR_BELOW = 0.4;
const GOOD_FROM = 0.6;
const CARELESS_PRESSES_PER_MOMENT = 0.1;

/** The model's quality for each half second of a clip. The moments' flaws are scaled to average the clip's own. */
export function momentaryQuality(run: Run, model: FittedModel): number[] {
  const { truth, replica, errors } = erringCar(run);
  const lagSteps = Math.round((run.measures.lagSeconds ?? 0) / run.stepSeconds);
  const offsets = replica.poses.map(({ x, y }, step) => {
    const pose = itemAt(truth.poses, step);
    return { x: x - pose.x, y: y - pose.y };
  });
  const lurches = offsets.map((offset, step) => distanceBetween(offset, offsets[step - 1] ?? offset));
  const adjusted = replica.poses.map((pose, step) => distanceBetween(pose, truth.poses[step - lagSteps] ?? pose));
  const stepAt = (moment: number): number => Math.round((moment * MOMENT_SECONDS) / run.stepSeconds);
  const flaws: number[] = [];
  for (let moment = 0; stepAt(moment) < errors.length - 1; moment++) {
    const during = (values: number[]): number[] => values.slice(stepAt(moment), stepAt(moment + 1) + 1);
    const measures = {
      lagAdjustedError: mean(during(adjusted)),
      maxLurch: Math.max(...during(lurches)),
      meanError: mean(during(errors)),
    };
    flaws.push(flawOf({ ...run.measures, ...measures }, model));
  }
  const [whole, usual] = [flawOf(run.measures, model), mean(flaws)];
  return flaws.map((flaw) => qualityOf(usual > 0 ? (whole * flaw) / usual : whole, model));
}

/** For a video with no log, of which only the whole is known. */
export function steadyQuality(quality: number, seconds: number): number[] {
  return Array.from({ length: Math.ceil(seconds / MOMENT_SECONDS) }, () => quality);
}

function levelOf(impression: number, kind: "levels" | "slider"): ContinuousChange["level"] {
  if (kind === "slider") return Math.round(100 * clampQuality(impression));
  return impression < POOR_BELOW ? "poor" : impression < GOOD_FROM ? "ok" : "good";
}

/** What a rater reports of each moment, one reaction lag after its middle. */
export function continuousFeedback(
  moments: readonly number[],
  seconds: number,
  kind: "levels" | "slider",
  { bias, noise, reactionSeconds, careless, random }: Rater,
): ContinuousChange[] {
  const changes: ContinuousChange[] = [];
  const leaning = bias + noise * normal(random);
  let reported = Infinity;
  for (const [moment, quality] of moments.entries()) {
    const t = Number(((moment + 0.5) * MOMENT_SECONDS + reactionSeconds).toFixed(2));
    if (t >= seconds) break;
    if (careless && random() > CARELESS_PRESSES_PER_MOMENT) continue;
    const impression = careless ? random() : quality + leaning;
    const level = levelOf(impression, kind);
    if (Math.abs(impression - reported) < WORTH_REPORTING || level === changes.at(-1)?.level) continue;
    reported = impression;
    changes.push({ t, level });
  }
  return changes;
}
