import type { AnalysedFile } from "@/lib/analysis/analyse-file";
import { compareWithMeasures } from "@/lib/analysis/measures/with-measures";
import type { ChoiceResults } from "@/lib/methods/analysis";
import type { RatedScale, ScaleView } from "./scale-view";

export type FileView =
  { ratings: ScaleView; choices?: undefined } | { subject: RatedScale; choices: ChoiceResults; ratings?: undefined };

/** A file's results in the shape of a study's, for the same figures and tables. */
export function fileView({ kind, file, results }: AnalysedFile, target?: number): FileView {
  const { families } = file;
  if (kind === "choices")
    return { subject: { id: "ratings", name: "Choices", families }, choices: { ...results, detected: [] } };
  const { conditions, column = "Rating" } = file;
  const { errorEquivalence, ...measured } = compareWithMeasures(results, conditions, target);
  const subject = { id: "ratings", name: column, families };
  return { ratings: { ...subject, results: { ...results, ...measured }, errorEquivalence, conditions } };
}
