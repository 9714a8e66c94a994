import { differencePower, equivalencePower, type Sample } from "@/lib/analysis/inference/power";
import { methodOf } from "@/lib/methods";
import type { PairSpread } from "./pair-spread";
import type { Rehearsal } from "./rehearse";
import type { PowerQuestions } from "./settings";

export interface PowerAnswer {
  test: "difference" | "equivalence";
  /** The true difference, or the margin. */
  amount: number;
  title: string;
  sizes: { participants: number; power: number }[];
  /** Null is more than any study could have. */
  needed: { for80: number | null; for90: number | null };
  sentence: string;
}

export interface PowerReport {
  /** What the answers rest on, or why there are none. */
  basis: string;
  answers: PowerAnswer[];
}

const MOST_PARTICIPANTS = 100_000;

const POWER_TESTS = [
  {
    test: "difference",
    amountIn: ({ difference }: PowerQuestions) => difference,
    power: differencePower,
    title: (amount: string) => `A difference of ${amount}`,
    aim: (amount: string) => `To find a true difference of ${amount}`,
  },
  {
    test: "equivalence",
    amountIn: ({ margin }: PowerQuestions) => margin,
    power: equivalencePower,
    title: (amount: string) => `Equivalence within ±${amount}`,
    aim: (amount: string) => `To show equivalence within ±${amount} where there is truly no difference`,
  },
] as const;

function smallestStudy(isEnough: (participants: number) => boolean): number | null {
  if (!isEnough(MOST_PARTICIPANTS)) return null;
  let [short, enough] = [1, MOST_PARTICIPANTS];
  while (enough - short > 1) {
    const middle = (short + enough) >> 1;
    if (isEnough(middle)) enough = middle;
    else short = middle;
  }
  return enough;
}

function basisOf({ first, second, isTypical, samples }: PairSpread): string {
  const pair = `${first} against ${second}${isTypical ? ", a pair of typical precision" : ""}`;
  const [test, values] = samples.length === 1 ? ["Paired", "differences have"] : ["Welch's", "means have"];
  const sds = samples.map(({ sd }) => sd.toFixed(2)).join(" and ");
  const shares = samples.map(({ share }) => `${Math.round(100 * share)}%`);
  const counted = shares.join() === "100%" ? "" : `, and ${shares.join(" and ")} of those who take part would count`;
  return `${test} t tests of ${pair}, at the 5% level with no correction for other tests. The simulated raters' ${values} a standard deviation of ${sds}${counted}.`;
}

/** Null unless something is asked. The questions can change without another rehearsal. */
export function powerReport(rehearsal: Rehearsal, questions: PowerQuestions): PowerReport | null {
  const { spread, sizes } = rehearsal;
  if (spread === undefined || POWER_TESTS.every(({ amountIn }) => amountIn(questions) === null)) return null;
  if (spread === null)
    return { basis: "The simulated raters do not vary in this comparison, so it has no power to give.", answers: [] };
  const samplesOf = (participants: number): Sample[] =>
    spread.samples.map(({ sd, share }) => ({ sd, size: participants * share }));
  const answers = POWER_TESTS.flatMap(({ test, amountIn, power, title, aim }) => {
    const amount = amountIn(questions);
    if (amount === null) return [];
    const words = `${amount} ${methodOf(rehearsal).analysis.choices ? "in the share chosen" : `point${amount === 1 ? "" : "s"}`}`;
    const powerAt = (participants: number) => power(samplesOf(participants), amount);
    const [for80 = null, for90 = null] = [0.8, 0.9].map((wanted) => smallestStudy((size) => powerAt(size) >= wanted));
    const [most, nearlyAll] = [for80, for90].map((needed) => needed ?? `over ${MOST_PARTICIPANTS}`);
    return {
      test,
      amount,
      title: title(words),
      sizes: sizes.map((participants) => ({ participants, power: powerAt(participants) })),
      needed: { for80, for90 },
      sentence: `${aim(words)}, you need ${most} participants for 80% power, and ${nearlyAll} for 90%.`,
    };
  });
  return { basis: basisOf(spread), answers };
}

/** No test is certain. */
export function powerText(power: number): string {
  return power >= 0.995 ? ">99%" : `${Math.round(100 * power)}%`;
}
