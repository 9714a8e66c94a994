import { parseInput } from "@/lib/input-error";
import { answersSchema } from "@/lib/protocol/questions";
import type { Device } from "@/lib/protocol/session-state";
import type { Transaction } from "../database/json";
import { conflict, notFound } from "../http/errors";
import { database } from "../runtime";
import { lockedStudy } from "../studies/study";
import { frozenVersion } from "../studies/versions";
import { obstacleTo, refusalAt } from "./admission";
import { loseSeatIfTaken } from "./clearance";
import { freePlace, regainPlace } from "./places";
import { type ActiveSession, refuseIfEnded } from "./session";

/** A check that follows a failed one, or that fails, moves a place, so it takes its turn with the joins. */
async function saveCheckInTurn(transaction: Transaction, session: ActiveSession, device: Device): Promise<number> {
  const { id, place, studyId } = session;
  const study = await lockedStudy(transaction, studyId);
  const { protocol: rules } = await frozenVersion(session.versionId, transaction);
  if (device.passed && (await loseSeatIfTaken(transaction, study, { id, rules }))) return 0;
  const obstacle = device.passed && (await obstacleTo(transaction, study, id));
  if (obstacle === "full") throw refusalAt(obstacle);
  if (obstacle) throw conflict(obstacle, "This session's place has gone to someone else. Join again to get another.");
  const changed = await transaction.$executeRaw`
    UPDATE "Session" SET device = ${JSON.stringify(device)}::jsonb, "lastSeenAt" = now()
    WHERE id = ${id} AND place = ${place} AND "withdrawnAt" IS NULL AND "screenedOut" IS NULL
      AND (device IS NULL OR device->>'passed' = 'false')`;
  if (changed > 0) await (device.passed ? regainPlace : freePlace)(transaction, id);
  return changed;
}

/** The first check that passed stands, so that the picture's quality never changes within a session. */
export async function saveDevice(session: ActiveSession, device: Device): Promise<void> {
  const { id } = session;
  const passedFirstTime =
    device.passed &&
    (await database().$executeRaw`
      UPDATE "Session" SET device = ${JSON.stringify(device)}::jsonb, "lastSeenAt" = now()
      WHERE id = ${id} AND "withdrawnAt" IS NULL AND "screenedOut" IS NULL
      AND device IS NULL`) > 0;
  if (passedFirstTime) return regainPlace(database(), id);
  const changed = await database().$transaction((transaction) => saveCheckInTurn(transaction, session, device));
  if (changed === 0) await refuseIfEnded(session);
}

export async function saveQuestionnaire(session: ActiveSession, when: string, body: unknown): Promise<void> {
  if (when !== "before" && when !== "after") throw notFound("questionnaire");
  const { protocol } = await frozenVersion(session.versionId);
  const answers = JSON.stringify(parseInput(answersSchema(protocol.questionnaires[when]), body, "answers"));
  const changed = await (when === "before"
    ? database().$executeRaw`UPDATE "Session" SET "answersBefore" = ${answers}::jsonb
        WHERE id = ${session.id} AND "withdrawnAt" IS NULL AND "screenedOut" IS NULL
      AND ("answersBefore" IS NULL OR "answersBefore" = ${answers}::jsonb)`
    : database().$executeRaw`UPDATE "Session" SET "answersAfter" = ${answers}::jsonb
        WHERE id = ${session.id} AND "withdrawnAt" IS NULL AND "screenedOut" IS NULL
      AND ("answersAfter" IS NULL OR "answersAfter" = ${answers}::jsonb)`);
  if (changed > 0) return;
  await refuseIfEnded(session);
  throw conflict("already-answered", "This questionnaire already has different answers, and the first ones stand.");
}

/** Takes the session out of every result and export of ratings. Its rows stay until a researcher erases them. */
export async function withdraw({ id }: Pick<ActiveSession, "id">): Promise<void> {
  await database().session.updateMany({ where: { id, withdrawnAt: null }, data: { withdrawnAt: new Date() } });
  await freePlace(database(), id);
}
