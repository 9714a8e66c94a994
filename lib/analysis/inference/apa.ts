import { SIGNIFICANCE_LEVEL } from "./types";

// Numbers and phrases in the style of the APA's manual.

export function apaNumber(value: number, decimals = 2): string {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) > 0 ? `−${digits}` : digits;
}

/** For what cannot exceed 1, which has no leading zero. */
export function apaShare(value: number, decimals = 2): string {
  return apaNumber(value, decimals).replace(/^(−?)0\./, "$1.");
}

/** Such as "p = .032". A p beside the significance level gets the decimals that show on which side it lies. */
export function apaP(p: number): string {
  if (p < 0.001) return "p < .001";
  if (p > 0.999) return "p > .999";
  const hidesItsSide = (decimals: number) =>
    p < SIGNIFICANCE_LEVEL && Number(p.toFixed(decimals)) >= SIGNIFICANCE_LEVEL;
  return `p = ${apaShare(p, [3, 4, 5].find((decimals) => !hidesItsSide(decimals)) ?? 6)}`;
}

export function apaDf(df: number): string {
  return apaNumber(df).replace(/\.00$/, "");
}

export function apaInterval(low: number, high: number, percent = 95, write = apaNumber): string {
  return `${percent}% CI [${write(low)}, ${write(high)}]`;
}

/** "a, b and c". */
export function inWords(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** "effect of sender", or "sender × latency interaction". */
export function effectWords(factors: readonly string[]): string {
  return factors.length === 1 ? `effect of ${factors[0]}` : `${factors.join(" × ")} interaction`;
}

export function effectVerdict(factors: readonly string[], p: number): string {
  return `The ${effectWords(factors)} was ${p < SIGNIFICANCE_LEVEL ? "" : "not "}significant`;
}

/** A stimulus has a name that stands alone, where a level such as 100 needs its factor. */
function levelWords(factor: string, level: string): string {
  return factor === "stimulus" ? level : `${factor} ${level}`;
}

/** "sender spatial with latency 100". */
export function cellWords(factors: readonly string[], levels: readonly string[]): string {
  const [first = "", ...others] = factors.map((factor, index) => levelWords(factor, levels[index] ?? ""));
  return others.length > 0 ? `${first} with ${inWords(others)}` : first;
}
