import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { draftSchema } from "@/lib/design/empty";
import { InputError } from "@/lib/input-error";
import { recruitmentSchema } from "@/lib/protocol/recruitment";
import { analysisPatchSchema } from "@/lib/results/analysis-plan/plan";
import { checkAssets } from "../assets";
import { conflict } from "../http/errors";
import type { WithProtocolText } from "../protocols/in-json";
import { textOf, writeDraft } from "../protocols/stored";
import { database } from "../runtime";
import { changeAnalysisPlan } from "./analysis-plan";
import { studyNames } from "./create";
import { closeStudy } from "./open";
import { draftOf, findStudy, type Study } from "./study";
import { frozenVersionNumbered } from "./versions";

export const studyChangesSchema = z.strictObject({
  title: studyNames.title.optional(),
  protocol: draftSchema.optional().describe("Replaces the draft. Participants meet it once the study is opened again."),
  revision: z
    .int32()
    .optional()
    .describe("If given, the change is refused when someone else has edited the protocol since."),
  recruitment: recruitmentSchema.optional(),
  expectedRecruitment: recruitmentSchema
    .optional()
    .describe("If given, the change is refused unless these are still the study's recruitment settings."),
  analysis: analysisPatchSchema
    .nullable()
    .optional()
    .describe(
      "Changes the analysis plan, for every session at once. What is left out stays, and null returns to the frozen protocol's.",
    ),
  analysisRevision: z
    .int32()
    .optional()
    .describe("If given, the change is refused when the analysis plan has changed since."),
  archived: z.boolean().optional().describe("Archiving closes the study and hides it from the list. Its data stays."),
});

/** All or nothing. `planChanges` has a sentence for each setting of the analysis plan that changed. */
export async function updateStudy(
  study: Study,
  changes: WithProtocolText<z.output<typeof studyChangesSchema>>,
  actor = "",
): Promise<{ revision: number; planChanges: string[] }> {
  const { title, protocol, revision, recruitment, expectedRecruitment, archived, analysis: patch } = changes;
  if (protocol?.conditionCount === 0 && (await draftOf(study)).conditions.length > 0) {
    throw new InputError("A study that has conditions must keep at least one.");
  }
  await checkAssets(protocol?.assets ?? []);
  const updated = await database().$transaction(async (transaction) => {
    const [row] = await transaction.study.updateManyAndReturn({
      where: { id: study.id, revision, ...(expectedRecruitment && { recruitment: { equals: expectedRecruitment } }) },
      data: {
        id: study.id,
        title,
        recruitment,
        ...(protocol && { revision: { increment: 1 } }),
        ...(archived !== undefined && { archivedAt: archived ? new Date() : null }),
      },
      select: { revision: true },
    });
    if (row && protocol) await writeDraft(transaction, study.id, protocol);
    if (!row || patch === undefined) return row && { ...row, planChanges: [] };
    const edit = { actor, patch, revision: changes.analysisRevision };
    return { ...row, planChanges: await changeAnalysisPlan(transaction, study.id, edit) };
  });
  if (!updated) {
    const current = await findStudy({ id: study.id });
    if (expectedRecruitment && !isDeepStrictEqual(current?.recruitment, expectedRecruitment))
      throw conflict("recruitment-changed", "The recruitment settings have been changed since you loaded them.");
    throw conflict(
      "edited-meanwhile",
      "Someone else has edited this protocol since you loaded it. Export yours, then reload.",
    );
  }
  if (archived) await closeStudy(study);
  return updated;
}

/** Puts the draft back to the version that was last opened. Participants notice nothing. */
export async function discardEdits(study: Study, revision: number | undefined): Promise<{ revision: number }> {
  const { id, openVersion } = study;
  if (openVersion === null) throw conflict("never-opened", "This study has no opened version to go back to.");
  const { protocol } = await frozenVersionNumbered(id, openVersion);
  const updated = await database().$transaction(async (transaction) => {
    const [row] = await transaction.study.updateManyAndReturn({
      where: { id, revision, openVersion, nextVersion: null },
      data: { revision: { increment: 1 }, openingError: null },
      select: { revision: true },
    });
    if (row) await writeDraft(transaction, id, textOf(protocol));
    return row;
  });
  if (updated) return updated;
  throw conflict(
    "edited-meanwhile",
    "Nothing was discarded: the study has been edited or is being opened since you loaded it. Reload, and look again.",
  );
}
