import type { Response } from "@/lib/methods/analysis";
import { countTestTrials } from "@/lib/methods/plan";
import type { Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { type Findings, findingsOf } from "./estimates";

const RATINGS_WANTED = 50_000;
const MOST_RATERS = 4000;
/** Each of their trials has to be chosen, which is slow. */
const MOST_ADAPTIVE_RATERS = 800;
const FEWEST_RATERS = 200;

/** What a very large study would find. Its raters are pooled as one, which spares resampling them. */
export function trueFindings(protocol: Protocol, scale: Scale, panel: (people: number) => Response[]): Findings {
  const people = Math.ceil(RATINGS_WANTED / countTestTrials(protocol));
  const responses = panel(
    Math.min(protocol.adaptive ? MOST_ADAPTIVE_RATERS : MOST_RATERS, Math.max(FEWEST_RATERS, people)),
  );
  // A track is one person's.
  const pooled = protocol.adaptive
    ? responses
    : responses.map((response) => ({ ...response, participant: "everybody", clip: null, group: null }));
  return findingsOf({ ...protocol, exclude: [] }, scale, pooled, 1);
}
