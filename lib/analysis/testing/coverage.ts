import type { IntervalMethod } from "@/lib/maths/bend";
import { analyse } from "../analyse";
import { LEVELS, type StudyPlan, simulatedStudy, trueEquivalent } from "./studies";

interface Reading {
  row: string;
  holds: boolean;
  width: number | null;
}

/** How often intervals hold the true equivalent, over the levels whose truth is within the tested range. */
export function coverage({ studies, participants, truth }: StudyPlan & { studies: number }, intervals: IntervalMethod) {
  const readings: Reading[] = [];
  let proposing = 0;
  for (let seed = 1; seed <= studies; seed++) {
    const { equivalence, families } = analyse(simulatedStudy({ participants, seed, truth }), { seed, intervals });
    if (families.some(({ levelsToAdd }) => levelsToAdd.length > 0)) proposing++;
    for (const { from, to, rows } of equivalence) {
      const tested = LEVELS[to] ?? [];
      for (const { level, low, high, interval } of rows) {
        const wanted = trueEquivalent(from, level);
        if (wanted < Math.min(...tested) || wanted > Math.max(...tested)) continue;
        const holds = interval !== "none" && wanted >= (low ?? 0) && wanted <= (high ?? Infinity);
        readings.push({ row: `${from} ${level}`, holds, width: low === null || high === null ? null : high - low });
      }
    }
  }
  const heldIn = (some: Reading[]) => some.filter(({ holds }) => holds).length / some.length;
  const rows = [...new Set(readings.map(({ row }) => row))];
  const widths = readings.flatMap(({ width }) => width ?? []);
  return {
    held: heldIn(readings),
    heldInWorstRow: Math.min(...rows.map((name) => heldIn(readings.filter(({ row }) => row === name)))),
    open: 1 - widths.length / readings.length,
    /** Of the closed intervals, which are the same ones under either method. */
    meanWidth: widths.reduce((total, width) => total + width, 0) / widths.length,
    proposing: proposing / studies,
  };
}
