import { score } from "@/lib/maths/summary";
import { type Dataset, participantMeans } from "../ratings/dataset";
import { centred, groupByValue, groupProducts, pick, pickGroups, rowsWhere } from "../ratings/grouping";
import type { Fatigue } from "../types";
import { plainResiduals } from "./recovered";

export function fatigue(data: Dataset): Fatigue {
  const { trial } = data;
  const rows = rowsWhere(trial.length, (row) => !Number.isNaN(trial[row]));
  // A lone participant's ratings are the means, and leave no residual.
  if (rows.length === 0 || data.participant.count < 2) return { positions: [], drift: null };
  const isWhole = rows.length === trial.length;
  const residuals = isWhole ? plainResiduals(data) : pick(plainResiduals(data), rows);
  const trials = isWhole ? trial : pick(trial, rows);
  const participant = isWhole ? data.participant : pickGroups(data.participant, rows);

  const position = groupByValue(trials);
  const positions = participantMeans(participant, position, residuals)
    .map(({ values }, index) => {
      const { n, mos, sd, ci95 } = score(values);
      return { trial: position.values[index] ?? 0, n, mean: mos, sd, ci95 };
    })
    .sort((first, second) => first.trial - second.trial);

  const offsets = centred(participant, trials);
  const spreads = groupProducts(participant, offsets, offsets);
  const slopes = groupProducts(participant, offsets, residuals)
    .map((product, index) => product / (spreads[index] ?? 0))
    .filter(Number.isFinite);
  if (slopes.length === 0) return { positions, drift: null };
  const { n, mos, ci95 } = score(slopes);
  return { positions, drift: { n, perTrial: mos, ci95 } };
}
