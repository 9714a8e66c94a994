import { FEWEST_PARTICIPANTS_FOR_INTERVAL, fewParticipantsNote } from "@/lib/maths/bootstrap";
import type { Panel } from "./raters/panel";
import type { Analysis } from "./types";
import { listSome } from "./wording";

function familyNotes({ families, method }: Omit<Analysis, "notes">, { data }: Panel): string[] {
  if (!data.levels.some(Boolean)) return ["No rating has a family and a level, so there is no equivalence table."];
  const notes: string[] = [];
  const participants = data.participants.length;
  if (families.length === 1) notes.push("An equivalence table needs two families, and only one has ratings.");
  if (participants < FEWEST_PARTICIPANTS_FOR_INTERVAL) notes.push(fewParticipantsNote(participants));
  if (!method.scale) notes.push("The scale's range is not known, so there are no acceptability thresholds.");
  return notes;
}

function raterNotes({ agreement }: Omit<Analysis, "notes">, { data, collapsedOn }: Panel): string[] {
  if (data.participants.length === 1) {
    return ["With one participant there are means, but no spread, agreement, screening or recovered scores."];
  }
  const notes: string[] = [];
  if (collapsedOn.length > 0) {
    notes.push(
      `There are no recovered scores, biases or inconsistencies: they would merely copy ${listSome(collapsedOn)}, whose ratings are too few or fit the panel's exactly.`,
    );
  }
  if (agreement.krippendorffAlpha === null) {
    notes.push("Krippendorff's alpha needs stimuli that several people rated, and ratings that are not all the same.");
  }
  if (agreement.icc2k === null) {
    const unit = data.hasClips ? "every clip" : "every stimulus exactly once";
    notes.push(`The ICC needs everybody to have rated ${unit}, and stimuli whose ratings differ.`);
  }
  return notes;
}

/** Says why each missing figure is missing. */
export function missingNotes(analysis: Omit<Analysis, "notes">, panel: Panel): string[] {
  if (analysis.counts.used > 0) return [...familyNotes(analysis, panel), ...raterNotes(analysis, panel)];
  return [
    analysis.counts.rows === 0
      ? "There are no ratings yet."
      : "There are no ratings to analyse: every row is practice, an announced benchmark or left out.",
  ];
}
