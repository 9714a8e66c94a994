import { itemAt } from "@/lib/arrays";

// The cumulative logit model: logit P(answer ≤ category j) = cut j − the cell's location − sd · u, where each
// participant's u is standard normal. A choice is the case of two categories.
//
// With F the logistic function, F(a) − F(b) = F(a) · (1 − F(b)) · (1 − exp(b − a)). So an answer is at most two yes-or-no
// events, "at or below its upper cut" and "not at or below its lower one", times a term in the gap between those cuts.

/** For each participant. Categories count from 0, and each has been given. */
export type OrdinalAnswers = readonly (readonly { cell: number; category: number }[])[];

export interface OrdinalParameters {
  locations: Float64Array;
  cuts: Float64Array;
  sd: number;
}

/** Ten-point Gauss-Hermite quadrature, against exp(−x²). The other five nodes mirror these. */
const HERMITE = [
  [0.342901327223705, 0.610862633735326],
  [1.03661082978951, 0.240138611082315],
  [1.75668364929988, 0.0338743944554811],
  [2.53273167423279, 0.00134364574678123],
  [3.43615911883774, 7.64043285523262e-6],
] as const;
const NODES = Float64Array.from(HERMITE.flatMap(([x]) => [-x * Math.SQRT2, x * Math.SQRT2]));
const LOG_WEIGHTS = Float64Array.from(
  HERMITE.flatMap(([x, weight]) => [0, 1].map(() => Math.log(weight / Math.sqrt(Math.PI)) + x * x)),
);

const MOST_MODE_STEPS = 100;
const MODE_SETTLED = 1e-11;
/** A product of chances is moved into a logarithm before it can underflow. */
const SMALLEST_PRODUCT = 1e-150;

interface Person {
  /** For each event: its cut times the number of cells, plus its cell. */
  slots: Int32Array;
  /** For each event, 1 if the answer was at or below the cut. */
  below: Uint8Array;
  /** The likeliest u at the last parameters, from which the next search starts. */
  mode: number;
}

function personOf(answers: OrdinalAnswers[number], cells: number, cuts: number): Person {
  const events = answers.flatMap(({ cell, category }) => [
    ...(category < cuts ? [{ slot: category * cells + cell, below: 1 }] : []),
    ...(category > 0 ? [{ slot: (category - 1) * cells + cell, below: 0 }] : []),
  ]);
  return {
    slots: Int32Array.from(events, ({ slot }) => slot),
    below: Uint8Array.from(events, ({ below }) => below),
    mode: 0,
  };
}

/** Sums over a person's events of the residual, of F(1 − F), and of its derivative. */
function momentsAt({ slots, below }: Person, odds: Float64Array, shift: number) {
  const factor = Math.exp(-shift);
  let [residual, variance, skew] = [0, 0, 0];
  for (let event = 0; event < slots.length; event++) {
    const above = 1 / (1 + (odds[slots[event] ?? 0] ?? 0) * factor);
    const spread = above * (1 - above);
    residual += (below[event] ?? 0) - 1 + above;
    variance += spread;
    skew += spread * (2 * above - 1);
  }
  return { residual, variance, skew };
}

/** Moves the person's mode, and gives the moments there. Newton's steps can swing, so they are kept in a bracket. */
function findMode(person: Person, odds: Float64Array, sd: number) {
  let high = Math.abs(sd) * person.slots.length + 1;
  let low = -high;
  if (!(Math.abs(person.mode) < high)) person.mode = 0;
  for (let step = 1, lastMove = Infinity; ; step++) {
    const moments = momentsAt(person, odds, sd * person.mode);
    const move = (-sd * moments.residual - person.mode) / (1 + sd * sd * moments.variance);
    if (!(Math.abs(move) > MODE_SETTLED) || step === MOST_MODE_STEPS) return moments;
    if (move > 0) low = person.mode;
    else high = person.mode;
    const next = person.mode + move;
    const isSwinging = move * lastMove < 0 && Math.abs(move) > Math.abs(lastMove) / 2;
    person.mode = next > low && next < high && !isSwinging ? next : (low + high) / 2;
    lastMove = move;
  }
}

/** Scratch space, with a row of `residuals` for each node. */
interface Workspace {
  residuals: Float64Array[];
  totals: Float64Array;
  shares: Float64Array;
}

/** The log chance of a person's events at one shift. Leaves each event's residual in `residuals`. */
function logChanceAt({ slots, below }: Person, odds: Float64Array, shift: number, residuals: Float64Array) {
  const factor = Math.exp(-shift);
  let [logChance, product, residual] = [0, 1, 0];
  for (let event = 0; event < slots.length; event++) {
    const own = (odds[slots[event] ?? 0] ?? 0) * factor;
    const above = 1 / (1 + own);
    const isBelow = below[event] ?? 0;
    product *= above * (isBelow * own + (1 - isBelow));
    residuals[event] = isBelow - 1 + above;
    residual += isBelow - 1 + above;
    if (product > SMALLEST_PRODUCT) continue;
    logChance += Math.log(product);
    product = 1;
  }
  return { logChance: logChance + Math.log(product), residual };
}

/**
 * One person's log likelihood, by quadrature about their mode. Adds its derivatives by each slot's log odds to `bySlot`.
 * The nodes move with the parameters, and the derivatives follow them: otherwise the fit would stop beside the maximum.
 */
function addPerson(person: Person, odds: Float64Array, sd: number, bySlot: Float64Array, space: Workspace) {
  const { residuals, totals, shares } = space;
  const { residual, variance, skew } = findMode(person, odds, sd);
  const { mode, slots } = person;
  const width = 1 / Math.sqrt(1 + sd * sd * variance);
  let largest = -Infinity;
  for (let node = 0; node < NODES.length; node++) {
    const u = mode + width * (NODES[node] ?? 0);
    const there = logChanceAt(person, odds, sd * u, itemAt(residuals, node));
    totals[node] = there.residual;
    shares[node] = (LOG_WEIGHTS[node] ?? 0) + there.logChance - (u * u) / 2;
    largest = Math.max(largest, shares[node] ?? 0);
  }
  let integral = 0;
  for (let node = 0; node < NODES.length; node++) {
    shares[node] = Math.exp((shares[node] ?? 0) - largest);
    integral += shares[node] ?? 0;
  }

  let [byMode, byWidth, bySd] = [0, 1 / width, 0];
  for (let node = 0; node < NODES.length; node++) {
    const [share, x, total] = [(shares[node] ?? 0) / integral, NODES[node] ?? 0, totals[node] ?? 0];
    const u = mode + width * x;
    byMode += share * (-sd * total - u);
    byWidth += share * (-sd * total - u) * x;
    bySd -= share * total * u;
    const own = itemAt(residuals, node);
    for (let event = 0; event < slots.length; event++) {
      const slot = slots[event] ?? 0;
      bySlot[slot] = (bySlot[slot] ?? 0) + share * (own[event] ?? 0);
    }
  }

  // By the second and by the first derivative of the log integrand at the mode, which fix the width and the mode.
  const byCurvature = (byWidth * width ** 3) / 2;
  const bySlope = (byMode + byCurvature * sd ** 3 * skew) * width ** 2;
  const factor = Math.exp(-sd * mode);
  for (let event = 0; event < slots.length; event++) {
    const slot = slots[event] ?? 0;
    const above = 1 / (1 + (odds[slot] ?? 0) * factor);
    bySlot[slot] = (bySlot[slot] ?? 0) + sd * above * (1 - above) * (bySlope - byCurvature * sd * (2 * above - 1));
  }
  bySd += byCurvature * sd * (sd * mode * skew - 2 * variance) - bySlope * (residual + sd * mode * variance);
  return { value: Math.log(width * integral) + largest, bySd };
}

/** The log likelihood with its exact gradient. It is not finite unless the cuts rise. */
export function ordinalLikelihood(
  answers: OrdinalAnswers,
  cells: number,
  counts: readonly number[],
): (parameters: OrdinalParameters) => { value: number; gradient: OrdinalParameters } {
  const people = answers.map((own) => personOf(own, cells, counts.length - 1));
  const longest = people.reduce((most, { slots }) => Math.max(most, slots.length), 0);
  const space: Workspace = {
    residuals: Array.from(NODES, () => new Float64Array(longest)),
    totals: new Float64Array(NODES.length),
    shares: new Float64Array(NODES.length),
  };
  const odds = new Float64Array((counts.length - 1) * cells);
  return ({ locations, cuts, sd }) => {
    for (let slot = 0; slot < odds.length; slot++)
      odds[slot] = Math.exp((cuts[Math.floor(slot / cells)] ?? 0) - (locations[slot % cells] ?? 0));
    const bySlot = new Float64Array(odds.length);
    const gradient = { locations: new Float64Array(cells), cuts: new Float64Array(cuts.length), sd: 0 };
    let value = 0;
    for (const person of people) {
      const own = addPerson(person, odds, sd, bySlot, space);
      value += own.value;
      gradient.sd += own.bySd;
    }
    const add = (slopes: Float64Array, index: number, slope: number) => {
      slopes[index] = (slopes[index] ?? 0) + slope;
    };
    for (const [slot, slope] of bySlot.entries()) {
      add(gradient.cuts, Math.floor(slot / cells), slope);
      add(gradient.locations, slot % cells, -slope);
    }
    for (let cut = 1; cut < cuts.length; cut++) {
      const [gap, count] = [itemAt(cuts, cut) - itemAt(cuts, cut - 1), itemAt(counts, cut)];
      value += count * Math.log(-Math.expm1(-gap));
      add(gradient.cuts, cut, count / Math.expm1(gap));
      add(gradient.cuts, cut - 1, -count / Math.expm1(gap));
    }
    return { value, gradient };
  };
}
