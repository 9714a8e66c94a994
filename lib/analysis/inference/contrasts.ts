import { tQuantile } from "@/lib/maths/summary";
import { tTail, twoSidedT } from "@/lib/maths/tails";
import { withHolm } from "../differences";
import { apaDf, apaInterval, apaNumber, apaP } from "./apa";
import type { ComparedSides } from "./sides";
import { type ContrastResult, type EquivalenceResult, type Measure, SIGNIFICANCE_LEVEL } from "./types";

export interface NumberedSides extends ComparedSides {
  index: number;
}

/** `planned` also counts those that could not be tested: losing one must not make the others easier to pass. */
export function holmOver(ps: readonly number[], planned: number): number[] {
  const tests = Array.from({ length: planned }, (_, index) => ({ p: ps[index] ?? 1, pHolm: 1 }));
  return withHolm(tests)
    .slice(0, ps.length)
    .map(({ pHolm }) => pHolm);
}

export function holmWords(pHolm: number, planned: number): string {
  return `${apaP(pHolm)}${planned > 1 ? ` (Holm-corrected for ${planned} tests)` : ""}`;
}

export function differenceVerdict(first: string, second: string, sign: number, p: number, measure: Measure): string {
  if (p >= SIGNIFICANCE_LEVEL) return `No significant difference was found between ${first} and ${second}`;
  return `The mean ${measure.name} was ${sign > 0 ? "higher" : "lower"} for ${first} than for ${second}`;
}

const withUnit = (amount: string, { unit }: Measure): string => (unit ? `${amount} ${unit}` : amount);

export function contrastsOf(compared: readonly NumberedSides[], planned: number, measure: Measure): ContrastResult[] {
  const ps = compared.map(({ estimate: { difference, se, df } }) => twoSidedT(difference / se, df));
  const corrected = holmOver(ps, planned);
  return compared.map(({ index, estimate, sd, scores }, place) => {
    const { first, second, difference, se, df } = estimate;
    const [p = 1, pHolm = 1] = [ps[place], corrected[place]];
    const half = tQuantile(0.975, df) * se;
    const [low, high, t] = [difference - half, difference + half, difference / se];
    const effectSize = sd === null ? null : difference / sd;
    const parts = [
      differenceVerdict(first, second, difference, pHolm, measure),
      `mean difference = ${withUnit(apaNumber(difference), measure)}`,
      `${planned > 1 ? "uncorrected " : ""}${apaInterval(low, high)}`,
      `t(${apaDf(df)}) = ${apaNumber(t)}`,
      holmWords(pHolm, planned),
      ...(effectSize === null ? [] : [`${scores?.arePaired ? "dz" : "d"} = ${apaNumber(effectSize)}`]),
    ];
    return { index, ...estimate, low, high, t, p, pHolm, effectSize, sentence: `${parts.join(", ")}.` };
  });
}

export function equivalenceOf({ index, estimate }: NumberedSides, margin: number, measure: Measure): EquivalenceResult {
  const { first, second, difference, se, df } = estimate;
  const [tLower, tUpper] = [(difference + margin) / se, (difference - margin) / se];
  const p = Math.max(tTail(tLower, df), tTail(-tUpper, df));
  const half = tQuantile(1 - SIGNIFICANCE_LEVEL, df) * se;
  const [low, high] = [difference - half, difference + half];
  const equivalent = p < SIGNIFICANCE_LEVEL;
  const parts = [
    `Two one-sided tests ${equivalent ? "showed" : "did not show"} that ${first} and ${second} are equivalent to within ±${withUnit(String(margin), measure)}`,
    `mean difference = ${withUnit(apaNumber(difference), measure)}`,
    apaInterval(low, high, 90),
    `t(${apaDf(df)}) = ${apaNumber(difference > 0 ? tUpper : tLower)}`,
    apaP(p),
  ];
  return { index, ...estimate, margin, low, high, tLower, tUpper, p, equivalent, sentence: `${parts.join(", ")}.` };
}
