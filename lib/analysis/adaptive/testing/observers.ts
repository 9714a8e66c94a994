import type { Random } from "@/lib/maths/random";
import type { Ladder } from "../ladder";
import { chooseRung, isEasyTurn, type ProcedureName, type TrackStep } from "../procedures";
import type { Psychometric } from "../quest-plus";

/** 21 levels, 2 dB apart. */
export const WIDE_LEVELS = Array.from({ length: 21 }, (_, rung) => 10 ** (rung / 10 - 1));

export function observer(threshold: number, curve: Psychometric, random: Random) {
  return (level: number): boolean => random() < curve(Math.log(level / threshold));
}

export function runTrack(
  procedure: ProcedureName,
  ladder: Ladder,
  trials: number,
  notices: (level: number) => boolean,
  easyEvery: number | null = 10,
): TrackStep[] {
  const steps: TrackStep[] = [];
  for (let turn = 0; turn < trials; turn++) {
    const easy = isEasyTurn(turn, easyEvery);
    const stimulus = chooseRung(procedure, ladder, steps, easy);
    steps.push({ stimulus, easy, yes: notices(ladder.levels[stimulus] ?? 0) });
  }
  return steps;
}

export function asAnswers(participant: string, ladder: Ladder, steps: readonly TrackStep[], track = {}) {
  const facts = { ladder: ladder.levels.toSorted((a, b) => a - b), length: steps.length, standard: null, ...track };
  return steps.map(({ stimulus, yes, easy }) => ({
    participant,
    family: "spatial",
    level: ladder.levels[stimulus] ?? 0,
    picked: ladder.task.isNoticed(true) === yes,
    track: { ...facts, easy },
  }));
}
