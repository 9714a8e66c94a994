interface Timing {
  amount: number;
  seconds: number;
}

/** For each sort of work, how much has been done and how long that took: in all, and at the first go. */
export type Timings = Record<string, Timing & { first?: Timing }>;

/** An estimate waits until this many seconds have been timed, or else this share of the work that is left. */
const ENOUGH_TIMED = { seconds: 10, share: 0.1 };

const sum = (timings: readonly Timing[]): Timing => ({
  amount: timings.reduce((total, { amount }) => total + amount, 0),
  seconds: timings.reduce((total, { seconds }) => total + seconds, 0),
});

export function withTiming(timings: Timings, sort: string, amount: number, seconds: number): Timings {
  const latest = { amount, seconds };
  const before = timings[sort];
  return { ...timings, [sort]: before ? { ...before, ...sum([before, latest]) } : { ...latest, first: latest } };
}

/** The first go also starts a thread and compiles, so it counts only while there is no other. */
function settled({ amount, seconds, first }: Timings[string]): Timing {
  return first && first.amount < amount
    ? { amount: amount - first.amount, seconds: seconds - first.seconds }
    : { amount, seconds };
}

/** A sort that has not been timed is taken to go at the mean rate of those that have. Null while too little has. */
export function secondsFor(timings: Timings, amounts: ReadonlyMap<string, number>): number | null {
  const timed = Object.values(timings);
  const overall = sum(timed.map(settled));
  const left = [...amounts.values()].reduce((total, amount) => total + amount, 0);
  const isEnough = overall.seconds >= ENOUGH_TIMED.seconds || sum(timed).amount >= ENOUGH_TIMED.share * left;
  if (timed.length === 0 || !isEnough) return null;
  let total = 0;
  for (const [sort, amount] of amounts) {
    const own = timings[sort];
    const timing = own ? settled(own) : overall;
    total += (amount * timing.seconds) / timing.amount;
  }
  return total;
}
