import { assessPanel } from "@/lib/analysis/raters/panel";
import { counted } from "@/lib/analysis/wording";
import { groupBy, itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { axisFor } from "@/lib/maths/curve";
import { normal, type Random } from "@/lib/maths/random";
import { mean } from "@/lib/maths/summary";
import { methodOf } from "@/lib/methods";
import type { Response } from "@/lib/methods/analysis";
import { CHOICE_NOISE_PERCENT, clampQuality } from "@/lib/methods/simulated-answers";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { conditionsWithSlots, type Qualities } from "./model";
import type { RaterModel } from "./settings";
import { type LevelMean, smoothCurve } from "./smooth-curve";
import { varianceParts } from "./variance";

/** What a pilot says about raters and conditions. It is plain JSON. */
export interface Pilot {
  participants: number;
  /** Those whom the inconsistency rule flags. The rest is fitted without them. */
  careless: number;
  /** Null for choices, which do not show them. Standard deviations, as shares of the scale. */
  spreads: { bias: number; noise: number; clips: number } | null;
  /** The quality of each condition of the protocol that the pilot speaks for. */
  conditions: { name: string; quality: number }[];
}

export const ADAPTIVE_PILOT = "an adaptive pilot shows each person other levels, so it gives no curve to rehearse from";

const UNTESTED_KINDS = ["practice", "reference", "attention"];
const FEWEST_PILOT_PARTICIPANTS = 3;
/** A small pilot says little about a rare kind of rater, so the model's share counts as this many more people. */
const WEIGHT_OF_ASSUMED_CARELESS = 20;

/** Each participant counts once. `cellVariance` is that of one participant's mean for a condition. */
function meanOf(responses: readonly Response[], cellVariance: number): Omit<LevelMean, "position"> {
  const people = [...groupBy(responses, ({ participant }) => participant).values()];
  const quality = mean(people.map((own) => mean(own.map(({ rating }) => rating))));
  return { quality, variance: cellVariance / people.length };
}

/** A level that the pilot did not have is read off its family's curve, so that a changed design can be rehearsed. */
function ratedQualities(protocol: Protocol, responses: readonly Response[], cellVariance: number): Map<string, number> {
  const byStimulus = groupBy(responses, ({ stimulus }) => stimulus);
  const qualities = new Map([...byStimulus].map(([name, own]) => [name, meanOf(own, cellVariance).quality]));
  for (const [family, own] of groupBy(responses, (each) => (typeof each.level === "number" && each.family) || null)) {
    const levels = [...groupBy(own, ({ level }) => level ?? 0)].sort(([first], [second]) => first - second);
    if (family === null || levels.length < 2) continue;
    const members = protocol.conditions.filter((condition) => condition.family === family);
    const axis = axisFor([...levels.map(([level]) => level), ...members.map(({ level }) => level ?? 0)]);
    const curve = smoothCurve(
      levels.map(([level, rows]) => ({ position: axis.position(level), ...meanOf(rows, cellVariance) })),
    );
    for (const { name, level } of members) qualities.set(name, curve(axis.position(level ?? 0)));
  }
  return qualities;
}

/** `rows` may name just the conditions: families and levels are then the protocol's. */
export function fitPilot(protocol: Protocol, scale: Scale, rows: readonly Response[]): Pilot {
  if (rows.some(({ track }) => track)) throw new InputError(ADAPTIVE_PILOT);
  const byName = new Map(protocol.conditions.map((condition) => [condition.name, condition]));
  const range = rangeOf(scale);
  const isChoice = scale.kind === "choice";
  const tested = rows.filter(({ kind = "test", excluded }) => !excluded && !UNTESTED_KINDS.includes(kind));
  const participants = new Set(tested.map(({ participant }) => participant)).size;
  if (participants < FEWEST_PILOT_PARTICIPANTS) {
    const have = counted(participants, "participant");
    throw new InputError(`the pilot has ratings from ${have}, and a rehearsal needs ${FEWEST_PILOT_PARTICIPANTS}`);
  }
  const known = (qualities: Map<string, number>): Pilot["conditions"] =>
    [...qualities].flatMap(([name, quality]) => (byName.has(name) ? { name, quality: clampQuality(quality) } : []));
  const reading = methodOf(protocol).simulated.pilot;
  if ("qualities" in reading)
    return { participants, careless: 0, spreads: null, conditions: known(reading.qualities(tested)) };
  const asQuality = (rating: number): number => reading.qualityOf(rating, range);

  const assessed = isChoice ? [] : [...assessPanel(tested).participants];
  const careless = new Set(assessed.flatMap(([name, { flags }]) => (flags.includes("inconsistency") ? name : [])));
  const responses = tested
    .filter(({ participant }) => !careless.has(participant))
    .map((row) => {
      const { family, level } = (!row.family && byName.get(row.stimulus)) || row;
      return { ...row, family, level, rating: asQuality(row.rating) };
    });
  const parts = varianceParts(responses);
  if (!parts) throw new InputError("the pilot shows no noise until several people have rated the same two conditions");
  // Simulated ratings are rounded to the scale again, so the pilot's rounding is taken out.
  const rounding = (asQuality(range.min + 1) - asQuality(range.min)) ** 2 / 12;
  const noise = Math.sqrt(Math.max(0, parts.rating - rounding));
  return {
    participants,
    careless: careless.size,
    spreads: isChoice ? null : { bias: Math.sqrt(parts.bias), noise, clips: Math.sqrt(parts.clips) },
    conditions: known(ratedQualities(protocol, responses, parts.cell)),
  };
}

export function withPilot<Own extends RaterModel>(model: Own, { participants, careless, spreads }: Pilot): Own {
  // Careless choices are not told apart, so the pilot's curves already hold them.
  if (!spreads) return { ...model, noisePercent: CHOICE_NOISE_PERCENT, carelessPercent: 0 };
  const assumed = WEIGHT_OF_ASSUMED_CARELESS * model.carelessPercent;
  return {
    ...model,
    biasPercent: 100 * spreads.bias,
    noisePercent: 100 * spreads.noise,
    carelessPercent: (100 * careless + assumed) / (participants + WEIGHT_OF_ASSUMED_CARELESS),
  };
}

/** A pilot shows how much the clips of a condition differ better than which is the worse, so that is drawn afresh. */
export function pilotQualities(protocol: Protocol, pilot: Pilot, modelled: Qualities, random: Random): Qualities {
  const qualities = new Map(modelled);
  const piloted = new Map(pilot.conditions.map(({ name, quality }) => [name, quality]));
  for (const { name, slots } of conditionsWithSlots(protocol)) {
    const quality = piloted.get(name);
    if (quality === undefined) continue;
    const effects = slots.map(() => (pilot.spreads?.clips ?? 0) * normal(random));
    for (const [clip, slot] of slots.entries()) qualities.set(slot, quality + itemAt(effects, clip) - mean(effects));
  }
  return qualities;
}
