import type { RatingScale } from "@/lib/analysis/scale";
import type { FamilyResult } from "@/lib/analysis/types";
import { itemAt } from "@/lib/arrays";
import { withLevels } from "@/lib/design/families";
import { axisFor } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import type { Protocol } from "@/lib/protocol/schema";

export interface Suggestion {
  family: string;
  level: number;
  reason: string;
}

// As shares of the scale.
const ROOM_AROUND_THRESHOLD = 0.1;
const LEAST_SHORTFALL = 0.03;
const LEAST_FALL = 0.05;
const WIDEST_STEP = 0.25;

interface Goal {
  rating: number;
  reason: string;
}

/** One level beyond an end of a family whose curve stops short of a goal, but no further out than its own span. */
function extension(own: FamilyResult, end: "low" | "high", goals: readonly Goal[], span: number): Suggestion[] {
  const levels = end === "high" ? own.levels : own.levels.toReversed();
  const [far, near] = [itemAt(levels, 0), itemAt(levels, levels.length - 1)];
  const change = near.fitted - far.fitted;
  if (Math.abs(change) < LEAST_FALL * span) return [];
  const shortfall = ({ rating }: Goal): number => Math.sign(change) * (rating - near.fitted);
  const goal = goals.reduce((furthest, each) => (shortfall(each) > shortfall(furthest) ? each : furthest));
  if (shortfall(goal) < LEAST_SHORTFALL * span) return [];
  const axis = axisFor(levels.map(({ level }) => level));
  const spans = Math.min(1, shortfall(goal) / Math.abs(change));
  const position = axis.position(near.level) + spans * (axis.position(near.level) - axis.position(far.level));
  return [{ family: own.family, level: axis.level(position), reason: goal.reason }];
}

function steepSteps({ family, levels }: FamilyResult, span: number): Suggestion[] {
  const axis = axisFor(levels.map(({ level }) => level));
  return levels.slice(1).flatMap((after, index) => {
    const before = itemAt(levels, index);
    if (Math.abs(after.fitted - before.fitted) <= WIDEST_STEP * span) return [];
    const level = axis.level((axis.position(before.level) + axis.position(after.level)) / 2);
    return {
      family,
      level,
      reason: `The curve moves by over a quarter of the scale from ${before.level} to ${after.level}.`,
    };
  });
}

/** Levels that would bring answers into range, or fill a steep step, and that the family's recipes allow. */
export function suggestLevels(protocol: Protocol, families: readonly FamilyResult[], scale: RatingScale): Suggestion[] {
  const span = scale.max - scale.min;
  return families.flatMap((own) => {
    const { family } = own;
    const goals: Goal[] = [-1, 1].map((side) => ({
      rating: scale.min + span * (0.5 + side * ROOM_AROUND_THRESHOLD),
      reason: "Its threshold lies beyond the tested levels, or close to their end.",
    }));
    for (const other of methodOf(protocol).analysis.lacksEquivalents ? [] : families.filter((each) => each !== own)) {
      for (const { level, fitted } of other.levels) {
        goals.push({ rating: fitted, reason: `No tested level matches ${other.family} at ${level}.` });
      }
    }
    const tested = own.levels.map(({ level }) => level);
    const isNewAndValid = ({ level }: Suggestion): boolean =>
      !tested.includes(level) && protocolSchema.safeParse(withLevels(protocol, family, [...tested, level])).success;
    return [...extension(own, "low", goals, span), ...steepSteps(own, span), ...extension(own, "high", goals, span)]
      .map((each) => ({ ...each, level: Number(each.level.toPrecision(2)) }))
      .filter(isNewAndValid);
  });
}
