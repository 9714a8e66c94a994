import { itemAt } from "@/lib/arrays";
import type { Ladder } from "./ladder";
import { mostInformative, type Outcome, posteriorAfter } from "./quest-plus";

/** An answered trial of a track. Its `stimulus` is a rung, and `yes` is whether the flaw was noticed. */
export interface TrackStep extends Outcome {
  easy: boolean;
}

export interface Procedure {
  title: string;
  /** For the editor. */
  description: string;
  /** Ends the methods paragraph's "each level was chosen by…". */
  phrase(ladder: Pick<Ladder, "task">): string;
  nextRung(ladder: Ladder, steps: readonly TrackStep[]): number;
}

/** Of the ladder. Each reversal halves the stride, down to one rung. */
const FIRST_STRIDE_SHARE = 1 / 6;

function nextOnStaircase({ levels, task }: Ladder, steps: readonly TrackStep[]): number {
  const top = levels.length - 1;
  let rung = Math.round(task.staircase.start * top);
  let stride = Math.max(1, Math.round(FIRST_STRIDE_SHARE * top));
  let [heading, noticedInARow, hasMissed] = [0, 0, false];
  for (const { yes, easy } of steps) {
    if (easy) continue;
    hasMissed ||= !yes;
    noticedInARow = yes ? noticedInARow + 1 : 0;
    // Until the first miss every answer moves it, which gets it near the threshold sooner.
    if (yes && hasMissed && noticedInARow < task.staircase.noticedToStep) continue;
    const move = yes ? -1 : 1;
    if (move === -heading) stride = Math.ceil(stride / 2);
    rung = Math.min(top, Math.max(0, rung + move * stride));
    [heading, noticedInARow] = [move, 0];
  }
  return rung;
}

export const PROCEDURES = {
  "quest-plus": {
    title: "QUEST+",
    description: "Shows the level whose answer will say most about the threshold.",
    phrase: () => "QUEST+ (Watson, 2017), to minimise the expected entropy of the threshold",
    nextRung: ({ model }, steps) => mostInformative(model, posteriorAfter(model, steps)),
  },
  "up-down": {
    title: "Up-down staircase",
    description: "Steps to a fainter flaw while it is noticed, and to a stronger one when it is not.",
    phrase: ({ task }) =>
      `a one-up, ${task.staircase.noticedToStep === 1 ? "one" : "two"}-down staircase, whose step halved at each reversal until it was one level`,
    nextRung: nextOnStaircase,
  },
} satisfies Record<string, Procedure>;

export type ProcedureName = keyof typeof PROCEDURES;
export const PROCEDURE_NAMES = Object.keys(PROCEDURES) as ProcedureName[];

/** `turn` counts a track's trials from 0. */
export function isEasyTurn(turn: number, easyEvery: number | null): boolean {
  return easyEvery !== null && (turn + 1) % easyEvery === 0;
}

export function chooseRung(name: ProcedureName, ladder: Ladder, steps: readonly TrackStep[], easy: boolean): number {
  if (!easy) return PROCEDURES[name].nextRung(ladder, steps);
  const { easyEnds } = ladder.task;
  return itemAt(easyEnds, steps.filter((step) => step.easy).length % easyEnds.length) * (ladder.levels.length - 1);
}
