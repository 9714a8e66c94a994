// Apart from scales.ts, so that a participant's page need not load its schemas.

/** What its first label is stored as. The others count on from it. */
export function firstValueOf(scale: { kind: string; firstValue?: number }): number {
  return scale.firstValue ?? 1;
}
