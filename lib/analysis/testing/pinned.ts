import { randomStream, shuffled } from "@/lib/maths/random";
import { simulatedStudy } from "./studies";

/** Shuffled, with gaps, a level that few rated, a careless rater, and one who saw a clip twenty times. */
function untidyStudy() {
  const random = randomStream(3, "untidy study");
  const rows = simulatedStudy({ participants: 41, seed: 3 })
    .filter(({ stimulus }) => random() < (stimulus === "time-space 4" ? 0.2 : 0.9))
    .map((row) => (row.participant === "p7" ? { ...row, rating: 1 + Math.floor(7 * random()) } : row));
  const again = Array.from({ length: 20 }, (_, at) => ({ ...rows[0], rating: 1 + ((5 * at) % 7), trial: 60 - at }));
  return shuffled([...rows, ...again], random);
}

/** Simulated studies, each with its options. The large one needs several batches of random numbers for a resample. */
export const PINNED_STUDIES = {
  complete: () => [simulatedStudy({ participants: 12 }), { benchmark: "spatial 6" }],
  untidy: () => [untidyStudy(), { seed: 5, excludeFlagged: ["inconsistency", "bt500"] }],
  "resampled by clip": () => [untidyStudy(), { resampleClips: true }],
  large: () => [simulatedStudy({ participants: 3301 }), {}],
};

/** A figure from each part of an analysis. */
export function pinnedFigures({ stimuli, participants, agreement, equivalence, families, fatigue, counts }) {
  const { mos, ci95, recovered, recoveredSe, poorOrWorse, relative } = stimuli["time-space 3"];
  const { bias, inconsistency, correlation, repeatDifference } = participants.p1;
  const { equivalent, low, high } = equivalence[0].rows[1];
  const flags = Object.values(participants).flatMap((each) => each.flags);
  return [
    ...[mos, ci95, recovered, recoveredSe, poorOrWorse.share, relative?.ci95 ?? null],
    ...[bias, inconsistency, correlation, repeatDifference, flags.length, counts.used],
    ...[agreement.krippendorffAlpha, agreement.icc2k, agreement.repeats.identicalShare],
    ...[equivalent, low, high, ...families.flatMap(({ threshold }) => [threshold.low, threshold.high])],
    ...[fatigue.positions[3].mean, fatigue.drift.perTrial],
  ];
}
