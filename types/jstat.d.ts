declare module "jstat" {
  const jStat: {
    normal: { cdf(x: number, mean: number, sd: number): number; inv(p: number, mean: number, sd: number): number };
    studentt: { inv(p: number, degreesOfFreedom: number): number };
    /** The regularised incomplete beta function. */
    ibeta(x: number, a: number, b: number): number;
    gammaln(x: number): number;
    /** The regularised lower incomplete gamma function. */
    lowRegGamma(a: number, x: number): number;
  };
  export default jStat;
}
