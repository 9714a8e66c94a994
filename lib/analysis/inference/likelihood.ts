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
const NODE_COUNT = NODES.length;
const LOG_WEIGHTS = Float64Array.from(
  HERMITE.flatMap(([x, weight]) => [0, 1].map(() => Math.log(weight / Math.sqrt(Math.PI)) + x * x)),
);

const MOST_MODE_STEPS = 100;
const MODE_SETTLED = 1e-11;
/** A product of chances is moved into a logarithm before it can underflow. */
const SMALLEST_PRODUCT = 1e-150;

/** Events of the same slot are counted together. A slot is a cut times the number of cells, plus a cell. */
interface Person {
  slots: Int32Array;
  /** For each slot: its events, and those of them in which the answer was above the cut. */
  events: Int32Array;
  above: Int32Array;
  /** The likeliest u at the last parameters, from which the next search starts. */
  mode: number;
  answers: number;
}

function personOf(answers: OrdinalAnswers[number], cells: number, cuts: number): Person {
  const [slots, events, above]: [number[], number[], number[]] = [[], [], []];
  const count = (slot: number, isAbove: boolean) => {
    const known = slots.lastIndexOf(slot);
    const place = known < 0 ? slots.push(slot) - 1 : known;
    events[place] = (events[place] ?? 0) + 1;
    above[place] = (above[place] ?? 0) + Number(isAbove);
  };
  for (const { cell, category } of answers) {
    if (category < cuts) count(category * cells + cell, false);
    if (category > 0) count((category - 1) * cells + cell, true);
  }
  return {
    slots: new Int32Array(slots),
    events: new Int32Array(events),
    above: new Int32Array(above),
    mode: 0,
    answers: answers.length,
  };
}

/** Sums over a person's events of the residual, of F(1 − F), and of its derivative. */
function momentsAt({ slots, events, above }: Person, odds: Float64Array, shift: number) {
  const factor = Math.exp(-shift);
  let residual = 0;
  let variance = 0;
  let skew = 0;
  for (let at = 0; at < slots.length; at++) {
    const chance = 1 / (1 + (odds[slots[at] ?? 0] ?? 0) * factor);
    const expected = (events[at] ?? 0) * chance;
    const spread = expected * (1 - chance);
    residual += expected - (above[at] ?? 0);
    variance += spread;
    skew += spread * (2 * chance - 1);
  }
  return { residual, variance, skew };
}

/** Moves the person's mode, and gives the moments there. Newton's steps can swing, so they are kept in a bracket. */
function findMode(person: Person, odds: Float64Array, sd: number) {
  let high = Math.abs(sd) * person.answers + 1;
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

interface Workspace {
  /** For each slot: the odds of an answer at or below its cut where u is 0, their logarithm, and the slope by that. */
  odds: Float64Array;
  logOdds: Float64Array;
  bySlot: Float64Array;
  /** For each of a person's slots and then each node, the chance of an answer above the cut. */
  chances: Float64Array;
  /** For each node. */
  expected: Float64Array;
  shares: Float64Array;
}

/** The log chance at one node that all of a person's events are above their cuts. Fills that node's part of `space`. */
function logChanceAllAbove({ slots, events }: Person, shift: number, node: number, space: Workspace): number {
  const { odds, chances } = space;
  const factor = Math.exp(-shift);
  let logChance = 0;
  let product = 1;
  let expected = 0;
  for (let at = 0; at < slots.length; at++) {
    const chance = 1 / (1 + (odds[slots[at] ?? 0] ?? 0) * factor);
    chances[at * NODE_COUNT + node] = chance;
    for (let left = events[at] ?? 0; left > 0; left--) {
      expected += chance;
      product *= chance;
      if (product > SMALLEST_PRODUCT) continue;
      logChance += Math.log(product);
      product = 1;
    }
  }
  space.expected[node] = expected;
  return logChance + Math.log(product);
}

/**
 * One person's log likelihood, by quadrature about their mode. Adds its derivatives by each slot's log odds to `bySlot`.
 * The nodes move with the parameters, and the derivatives follow them: otherwise the fit would stop beside the maximum.
 */
function addPerson(person: Person, sd: number, space: Workspace) {
  const { odds, logOdds, bySlot, chances, expected, shares } = space;
  const { residual, variance, skew } = findMode(person, odds, sd);
  const { mode, slots, events, above } = person;
  const width = 1 / Math.sqrt(1 + sd * sd * variance);
  // An event that was not above its cut is likelier by its odds, whose logarithm is linear in u.
  let allAbove = 0;
  let allBelow = 0;
  let belowLogOdds = 0;
  for (let at = 0; at < slots.length; at++) {
    const below = (events[at] ?? 0) - (above[at] ?? 0);
    allAbove += above[at] ?? 0;
    allBelow += below;
    belowLogOdds += below * (logOdds[slots[at] ?? 0] ?? 0);
  }
  let largest = -Infinity;
  for (let node = 0; node < NODE_COUNT; node++) {
    const u = mode + width * (NODES[node] ?? 0);
    const logChance = logChanceAllAbove(person, sd * u, node, space) + belowLogOdds - allBelow * sd * u;
    shares[node] = (LOG_WEIGHTS[node] ?? 0) + logChance - (u * u) / 2;
    largest = Math.max(largest, shares[node] ?? 0);
  }
  let integral = 0;
  for (let node = 0; node < NODE_COUNT; node++) {
    shares[node] = Math.exp((shares[node] ?? 0) - largest);
    integral += shares[node] ?? 0;
  }

  let byMode = 0;
  let byWidth = 1 / width;
  let bySd = 0;
  for (let node = 0; node < NODE_COUNT; node++) {
    const share = (shares[node] ?? 0) / integral;
    const x = NODES[node] ?? 0;
    const total = (expected[node] ?? 0) - allAbove;
    const u = mode + width * x;
    shares[node] = share;
    byMode += share * (-sd * total - u);
    byWidth += share * (-sd * total - u) * x;
    bySd -= share * total * u;
  }

  // By the second and by the first derivative of the log integrand at the mode, which fix the width and the mode.
  const byCurvature = (byWidth * width * width * width) / 2;
  const bySlope = (byMode + byCurvature * sd * sd * sd * skew) * width * width;
  const factor = Math.exp(-sd * mode);
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at] ?? 0;
    const chance = 1 / (1 + (odds[slot] ?? 0) * factor);
    let slope = sd * chance * (1 - chance) * (bySlope - byCurvature * sd * (2 * chance - 1));
    for (let node = 0; node < NODE_COUNT; node++) slope += (shares[node] ?? 0) * (chances[at * NODE_COUNT + node] ?? 0);
    bySlot[slot] = (bySlot[slot] ?? 0) + (events[at] ?? 0) * slope - (above[at] ?? 0);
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
  const forSlots = () => new Float64Array((counts.length - 1) * cells);
  const space: Workspace = {
    odds: forSlots(),
    logOdds: forSlots(),
    bySlot: forSlots(),
    chances: new Float64Array(longest * NODE_COUNT),
    expected: new Float64Array(NODE_COUNT),
    shares: new Float64Array(NODE_COUNT),
  };
  const { odds, logOdds, bySlot } = space;
  return ({ locations, cuts, sd }) => {
    for (let slot = 0; slot < odds.length; slot++) {
      logOdds[slot] = (cuts[Math.floor(slot / cells)] ?? 0) - (locations[slot % cells] ?? 0);
      odds[slot] = Math.exp(logOdds[slot] ?? 0);
    }
    bySlot.fill(0);
    const gradient = { locations: new Float64Array(cells), cuts: new Float64Array(cuts.length), sd: 0 };
    let value = 0;
    for (const person of people) {
      const own = addPerson(person, sd, space);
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
