/** For each sort of work, how much has been done and how long that took. */
export type Timings = Record<string, { amount: number; seconds: number }>;

export function withTiming(timings: Timings, sort: string, amount: number, seconds: number): Timings {
  const before = timings[sort] ?? { amount: 0, seconds: 0 };
  return { ...timings, [sort]: { amount: before.amount + amount, seconds: before.seconds + seconds } };
}

/** A sort that has not been timed is taken to go at the mean rate of those that have. Null if none has. */
export function secondsFor(timings: Timings, amounts: ReadonlyMap<string, number>): number | null {
  const timed = Object.values(timings);
  if (timed.length === 0) return null;
  const overall = timed.reduce((sum, each) => ({
    amount: sum.amount + each.amount,
    seconds: sum.seconds + each.seconds,
  }));
  let total = 0;
  for (const [sort, amount] of amounts) {
    const timing = timings[sort] ?? overall;
    total += (amount * timing.seconds) / timing.amount;
  }
  return total;
}
