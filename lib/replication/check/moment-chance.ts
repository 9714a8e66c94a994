import { mean, sum } from "@/lib/maths/summary";
import { type ArtefactKey, artefactNamed } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import { type Moment, momentsOf, peakOf } from "../artefacts/moments";
import type { CarSurvey } from "../artefacts/survey";
import { harderAt, harderOverall } from "./harder";
import type { AppliedLimits } from "./limits";

// A few bad moments hardly move a level, so they have a test of their own. Suppose that both logs draw their moments from
// one Pareto tail of index γ, and that the new log has the share q of all the time. Then the chance that the j worst are
// all new, and all over r times the baseline's worst, is (q · r^(−1/γ))^j.
// Sizes really come in steps, one for each packet that is lost in a row, so r is given the power √j and not j.

/** γ is the baseline's own (Hill's estimator), drawn towards a usual one because it rests on so few moments. */
const TAIL = { moments: 5, usual: 0.3, ownShare: 0.5, unprovoked: 0.15 };
/**
 * What a moment counts for, as so many times the baseline's worst. `crossing`: for having crossed a threshold, when what
 * foreshadows it has not grown. `slight`: at most, for a recovery or one that is under its limit, so that it takes several
 * to fail. One long loss can outlast a buffer that hid all the others.
 */
const COUNTS = { crossing: 2, slight: 1.5 };

const worstOf = (artefact: Artefact<ArtefactKey>, cars: readonly CarSurvey[]): number[] =>
  cars.flatMap((car) => momentsOf(artefact, car).map(({ size }) => size)).sort((one, other) => other - one);

function tailIndex(artefact: Artefact<ArtefactKey>, cars: readonly CarSurvey[]): number {
  // What is far too small to see says nothing of the tail.
  const least = artefact.limits.moment / 4;
  const sizes = worstOf(artefact, cars);
  const logs = Array.from({ length: TAIL.moments + 1 }, (_, rank) => Math.log(Math.max(sizes[rank] ?? 0, least)));
  const own = mean(logs.slice(0, -1)) - (logs.at(-1) ?? 0);
  return TAIL.usual + TAIL.ownShare * Math.max(0, own - TAIL.usual);
}

export interface MomentChance {
  chance: number;
  /** Those that are worse than the baseline's by enough to matter, the worst first. */
  moments: Moment[];
}

/** `peers` are the baseline's cars that fared as `before` did, itself among them. They show more of what chance can do. */
export function chanceOfMoments(
  artefact: Artefact<ArtefactKey>,
  limits: AppliedLimits,
  now: CarSurvey,
  before: CarSurvey,
  peers: readonly CarSurvey[],
): MomentChance {
  const [worst = 0] = worstOf(artefact, peers);
  const large = momentsOf(artefact, now).filter(({ size }) => size >= worst + limits.moment / 2);
  if (large.length === 0) return { chance: 1, moments: [] };
  const omen = artefact.foreshadowedBy && artefactNamed(artefact.foreshadowedBy);
  const omenBefore = omen ? Math.max(...peers.map((peer) => peakOf(omen, peer))) : 0;
  const harder = (kind: Artefact, seconds: number) =>
    Math.max(harderOverall(kind, now, before), harderAt(kind, now, seconds, before));
  const omenRatio = ({ seconds, cause }: Moment) => {
    if (!omen || cause === "unprovoked") return Number.POSITIVE_INFINITY;
    const ratio = peakOf(omen, now, seconds) / (harder(omen, seconds) * omenBefore);
    return ratio * (artefact.needsSurroundings ? 1 : COUNTS.crossing);
  };
  const worse = large.flatMap((moment) => {
    const explained = worst * harder(artefact, moment.seconds);
    const ratio = Math.min(moment.size / explained, omenRatio(moment));
    if (!(ratio > 1 + limits.percent / 100 && moment.size >= explained + limits.moment / 2)) return [];
    const isSlight = moment.cause === "recovery" || moment.size < explained + limits.moment;
    // No loss gives a leap that is unprovoked, so the baseline's run of luck says nothing of those.
    const index = moment.cause === "unprovoked" ? TAIL.unprovoked : tailIndex(artefact, peers);
    return {
      moment,
      surprise: Math.log(isSlight ? Math.min(ratio, COUNTS.slight) : ratio) / index,
    };
  });
  const share = now.seconds / (now.seconds + sum(peers.map(({ seconds }) => seconds)));
  const surprises = worse.map(({ surprise }) => surprise).sort((one, other) => other - one);
  const chances = surprises.map((surprise, rank) => share ** (rank + 1) * Math.exp(-surprise * Math.sqrt(rank + 1)));
  return { chance: Math.min(1, ...chances), moments: worse.map(({ moment }) => moment) };
}
