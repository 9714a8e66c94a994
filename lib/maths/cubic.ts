/** The cubic that runs from `from` to `to` as `u` goes from 0 to 1, with the given slopes (per unit of `u`). */
export function hermite(from: number, fromSlope: number, to: number, toSlope: number, u: number): number {
  const rise = to - from;
  return from + u * (fromSlope + u * (3 * rise - 2 * fromSlope - toSlope + u * (fromSlope + toSlope - 2 * rise)));
}

/** The slope of that cubic. */
export function hermiteSlope(from: number, fromSlope: number, to: number, toSlope: number, u: number): number {
  return 6 * u * (1 - u) * (to - from) + (1 - u) * (1 - 3 * u) * fromSlope + u * (3 * u - 2) * toSlope;
}
