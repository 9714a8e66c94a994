import jStat from "jstat";

// The chance of a statistic at least this large. None is 1 less a distribution function, which would round a small p to 0.

export function fTail(f: number, df1: number, df2: number): number {
  return jStat.ibeta(df2 / (df2 + df1 * f), df2 / 2, df1 / 2);
}

export function twoSidedT(t: number, df: number): number {
  return fTail(t * t, 1, df);
}

export function tTail(t: number, df: number): number {
  const half = twoSidedT(t, df) / 2;
  return t >= 0 ? half : 1 - half;
}

const FRACTION_TERMS = 200;

export function chiSquareTail(chiSquare: number, df: number): number {
  const [a, x] = [df / 2, chiSquare / 2];
  if (x <= 0) return 1;
  if (x < a + 1) return 1 - jStat.lowRegGamma(a, x);
  // Legendre's continued fraction for the upper incomplete gamma function, from its far end.
  let rest = 0;
  for (let term = FRACTION_TERMS; term > 0; term--) rest = (term * (a - term)) / (x - a + 2 * term + 1 + rest);
  return Math.exp(a * Math.log(x) - x - jStat.gammaln(a)) / (x - a + 1 + rest);
}

export function twoSidedZ(z: number): number {
  return chiSquareTail(z * z, 1);
}
