import { finiteOrNull } from "@/lib/maths/summary";
import { buildDataset, type Dataset, type ParticipantValues, participantMeans } from "../ratings/dataset";
import { groupSizes } from "../ratings/grouping";
import { type ParticipantResult, type Rating, type RepeatConsistency, SCREENING_RULES } from "../types";
import { repeatConsistency } from "./agreement";
import { type Recovery, recoverScores } from "./recovered";
import { screenBt500, screenCorrelation, screenInconsistency } from "./screening";

/** A set of raters and what is known of each. */
export interface Panel {
  data: Dataset;
  /** For each stimulus, each participant's mean. */
  cells: ParticipantValues[];
  recovery: Recovery | null;
  /** Those on whom the recovered scores collapsed. */
  collapsedOn: string[];
  repeats: RepeatConsistency;
  participants: Map<string, ParticipantResult>;
}

export function unknownParticipant(): ParticipantResult {
  const figures = { bias: null, inconsistency: null, correlation: null, repeatDifference: null };
  return { ratings: 0, ...figures, flags: [], reasons: [], leftOut: false };
}

export function assessPanel(ratings: readonly Rating[]): Panel {
  return assessDataset(buildDataset(ratings));
}

export function assessDataset(data: Dataset): Panel {
  const cells = participantMeans(data.participant, data.stimulus, data.rating);
  const outcome = recoverScores(data);
  const recovery = "scores" in outcome ? outcome : null;
  const repeats = repeatConsistency(data);
  const { correlations, reasons } = screenCorrelation(data, cells);
  const flagged = {
    bt500: screenBt500(data),
    correlation: reasons,
    inconsistency: screenInconsistency(data, recovery?.inconsistency ?? null),
  };
  const sizes = groupSizes(data.participant);
  const participants = new Map<string, ParticipantResult>();
  for (const [index, name] of data.participants.entries()) {
    const flags = SCREENING_RULES.filter((rule) => flagged[rule].has(index));
    participants.set(name, {
      ratings: sizes[index] ?? 0,
      bias: finiteOrNull(recovery?.bias[index]),
      inconsistency: finiteOrNull(recovery?.inconsistency[index]),
      correlation: finiteOrNull(correlations[index]),
      repeatDifference: finiteOrNull(repeats.byParticipant[index]),
      flags,
      reasons: flags.map((rule) => flagged[rule].get(index) ?? ""),
      leftOut: false,
    });
  }
  const collapsedOn = "collapsedOn" in outcome ? outcome.collapsedOn : [];
  return { data, cells, recovery, collapsedOn, repeats: repeats.overall, participants };
}
