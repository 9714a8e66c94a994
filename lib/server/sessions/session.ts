import { LRUCache } from "lru-cache";
import { blindProtocol, videoSlotsOf } from "@/lib/methods/plan";
import { blindTrials } from "@/lib/protocol/blind";
import type { Clearance, ClearanceRecord } from "@/lib/protocol/clearance";
import { clearanceOf, hasClearance } from "@/lib/protocol/clearance";
import { protocolForPlace } from "@/lib/protocol/groups";
import { inLanguage } from "@/lib/protocol/languages/in-language";
import { addressFor } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";
import type { SessionState } from "@/lib/protocol/session-state";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { fromJson } from "../database/json";
import type { Session } from "../generated/client";
import { conflict, HttpError, notFound } from "../http/errors";
import { database } from "../runtime";
import { sha256 } from "../secrets";
import { findStudy } from "../studies/study";
import { frozenVersion } from "../studies/versions";

export interface ActiveSession extends Pick<Session, "id" | "studyId" | "versionId" | "place"> {
  plan: PlannedTrial[];
}

export async function findSessionByToken(token: string): Promise<ActiveSession | undefined> {
  const [session] = await database().$queryRaw<ActiveSession[]>`
    SELECT s.id, s."studyId", s."versionId", s.place, s.plan FROM "SessionToken" t JOIN "Session" s ON s.id = t."sessionId"
    WHERE t.hash = ${sha256(token)}`;
  return session;
}

// Longer than a trial, so that someone who is taking the study stays known.
const recent = new LRUCache<string, ActiveSession>({ max: 4000, ttl: 120_000, updateAgeOnGet: true });

/** Saves a query. The caller must notice if the session has since been erased, withdrawn or given another place. */
export async function recallSessionByToken(token: string): Promise<ActiveSession | undefined> {
  const known = recent.get(token);
  if (known) return known;
  const session = await findSessionByToken(token);
  if (session) recent.set(token, session);
  return session;
}

export function unknownSession(): HttpError {
  return new HttpError(401, "unauthorised", "This session is not known. Open the study's link again.");
}

export function withdrawnSession(): HttpError {
  return conflict("withdrawn", "This session has been withdrawn, and takes no more answers.");
}

/** For a write that changed nothing: throws if that is because the session has ended. */
export async function refuseIfEnded({ id, place }: ActiveSession): Promise<void> {
  const session = await database().session.findUnique({
    where: { id, place },
    select: { withdrawnAt: true, screenedOut: true },
  });
  if (!session) throw unknownSession();
  if (session.withdrawnAt) throw withdrawnSession();
  if (session.screenedOut)
    throw conflict("screened-out", "This session has been screened out, and takes no more answers.");
}

export function trialAt(plan: readonly PlannedTrial[], indexText: string): { index: number; trial: PlannedTrial } {
  const index = /^\d{1,6}$/.test(indexText) ? Number(indexText) : -1;
  const trial = plan[index];
  if (!trial) throw notFound("trial");
  return { index, trial };
}

async function clearanceIn(session: Session, protocol: Protocol): Promise<Clearance> {
  const study = session.screenedOut ? await findStudy({ id: session.studyId }) : null;
  const returnUrl = addressFor(study?.recruitment.screenedOutUrl, { id: session.externalId, code: null });
  return clearanceOf(protocol, session as Session & ClearanceRecord, returnUrl);
}

/** For a trial that was not stored: throws if that is because questions must be answered first. */
export async function refuseIfNotCleared({ id }: ActiveSession, protocol: Protocol): Promise<void> {
  const due = hasClearance(protocol) && (await stateOf(id)).clearance?.due;
  if (due) throw conflict("not-cleared", `The ${due} questions must be answered before any trial.`);
}

/** Where a session stands, without its answers. */
export async function stateOf(id: number): Promise<SessionState> {
  const session = await database().session.findUnique({
    where: { id },
    include: { trials: { select: { index: true }, orderBy: { index: "asc" } } },
  });
  if (!session) throw unknownSession();
  const { protocol: frozen, secondsOf } = await frozenVersion(session.versionId);
  const protocol = inLanguage(frozen, session.language);
  const trials = blindTrials(fromJson<PlannedTrial[]>(session.plan), secondsOf, protocol, videoSlotsOf(protocol));
  const answered = session.trials.map(({ index }) => index);
  return {
    participant: session.participant,
    next: trials.find(({ index }) => answered[index] !== index)?.index ?? trials.length,
    trials,
    answered,
    stage: session.stage,
    protocol: blindProtocol(protocolForPlace(protocol, session.place)),
    device: fromJson(session.device),
    questionnaires: { before: session.answersBefore !== null, after: session.answersAfter !== null },
    ...((hasClearance(protocol) || session.screenedOut) && { clearance: await clearanceIn(session, protocol) }),
    completed: session.completedAt !== null,
    withdrawn: session.withdrawnAt !== null,
    hasId: session.externalId !== null,
  };
}
