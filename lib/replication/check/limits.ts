import { z } from "zod";
import { ARTEFACTS, type ArtefactKey } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import type { InputSizes } from "../rating/inputs";
import type { RatingModel } from "../rating/model-file";

const USUAL_PERCENT = 25;

const amount = z.number().min(0).optional();

const artefactLimitsSchema = z.strictObject({
  /** The least rise of the level that matters, in its unit. */
  rise: amount,
  /** The same, in percent of the baseline's level. A rise must reach both. */
  percent: amount,
  /** How much worse than the baseline's worst a moment must be to matter. */
  moment: amount,
  /** A level above this fails, whatever the baseline has. */
  most: amount,
  ignore: z.boolean().optional(),
});

/** A limits file. What it leaves out keeps its usual value. */
export const limitsSchema = z.strictObject({
  artefacts: z.partialRecord(z.enum(ARTEFACTS.map(({ key }) => key)), artefactLimitsSchema).optional(),
});

export type Limits = z.output<typeof limitsSchema>;

export function limitsOn({ key, limits: usual }: Artefact<ArtefactKey>, limits?: Limits) {
  const { rise, percent, moment, most, ignore } = limits?.artefacts?.[key] ?? {};
  return {
    rise: rise ?? usual.rise,
    percent: percent ?? USUAL_PERCENT,
    moment: moment ?? usual.moment,
    most: most ?? null,
    ignore: ignore ?? false,
  };
}

export type AppliedLimits = ReturnType<typeof limitsOn>;

/** The limits may waive the range of an artefact that has no weight, since its level could not change the rating. */
export function withoutIgnored(model: RatingModel, limits: Limits | undefined, levels: InputSizes): InputSizes {
  const waived = ARTEFACTS.filter(
    (artefact) =>
      limitsOn(artefact, limits).ignore &&
      model.measures.some(({ key, weight }) => key === artefact.key && weight === 0),
  );
  return { ...levels, ...Object.fromEntries(waived.map(({ key }) => [key, null])) };
}
