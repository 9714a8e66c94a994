import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import type { studyChangesSchema } from "@/lib/api/studies";
import { InputError } from "@/lib/input-error";
import { checkAssets } from "../assets";
import { conflict } from "../http/errors";
import type { WithProtocolText } from "../protocols/in-json";
import { textOf, writeDraft } from "../protocols/stored";
import { database } from "../runtime";
import { withVideosDescribed } from "../video/stored";
import { changeAnalysisPlan } from "./analysis-plan";
import { closeStudy } from "./open";
import { checkExploratoryTests } from "./preregistration";
import type { Study } from "./study";
import { draftOf, findStudy } from "./study";
import { frozenVersionNumbered } from "./versions";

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
  const described = protocol && (await withVideosDescribed(protocol));
  await checkExploratoryTests(study, patch);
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
    if (row && described) await writeDraft(transaction, study.id, described);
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
