import type { z } from "zod";
import type { joinSchema } from "@/lib/api/participants";
import { InputError } from "@/lib/input-error";
import { planSession } from "@/lib/methods/plan";
import { chooseLanguage, matchLanguage, offeredLanguages } from "@/lib/protocol/languages/tags";
import type { Protocol } from "@/lib/protocol/schema";
import type { SessionState } from "@/lib/protocol/session-state";
import type { Stage } from "@/lib/protocol/stage";
import type { Transaction } from "../database/json";
import { asJson } from "../database/json";
import { conflict, notFound } from "../http/errors";
import { database } from "../runtime";
import { newCode, newSecret, sha256 } from "../secrets";
import type { Study } from "../studies/study";
import { findStudy, lockedStudy } from "../studies/study";
import type { FrozenVersion } from "../studies/versions";
import { frozenVersion, frozenVersionNumbered } from "../studies/versions";
import { barrierFor, obstacleTo, refusalAt } from "./admission";
import type { EarlierSession } from "./earlier";
import { findEarlier, idOf, sessionToResume } from "./earlier";
import { freeAbandonedPlaces, holdPlace, nextPlace } from "./places";
import { stateOf } from "./session";

type JoinRequest = z.output<typeof joinSchema>;

/** Marks, among a session's recruitment parameters, an id that its service never filled in. */
export const UNFILLED_ID = "unfilledId";

function withoutPlaceholder({ externalId, ...request }: JoinRequest): JoinRequest {
  if (!externalId) return request;
  if (idOf({ externalId })) return { ...request, externalId };
  return { ...request, recruitment: { ...request.recruitment, [UNFILLED_ID]: externalId } };
}

function languageFor(protocol: Protocol, wish: string | undefined): string {
  const language = wish === undefined ? chooseLanguage(protocol, []) : matchLanguage(protocol, [wish]);
  if (language) return language;
  throw new InputError(
    `language: this study is offered in ${offeredLanguages(protocol).join(", ")}, and not in "${wish}"`,
  );
}

/** The caller has locked the study. */
export async function createSession(
  transaction: Transaction,
  { studyId, version, stage }: { studyId: string; version: FrozenVersion; stage: Stage },
  { externalId, recruitment, joinKey, invitation, language }: Omit<JoinRequest, "consent"> = {},
): Promise<number> {
  const place = await nextPlace(transaction, version.id, stage);
  const plan = planSession(version.protocol, place);
  const identity = {
    participant: `p-${newCode(10)}`,
    externalId,
    recruitment,
    joinKey: externalId ? undefined : joinKey,
    language: languageFor(version.protocol, language),
  };
  const { id } = await transaction.session.create({
    data: { studyId, versionId: version.id, stage, place, plan: asJson(plan), trialsPlanned: plan.length, ...identity },
    select: { id: true },
  });
  await holdPlace(transaction, { versionId: version.id, stage, number: place }, id);
  if (invitation) {
    const use = { sessionId: id, usedAt: new Date(), usedIn: stage };
    await transaction.invitation.update({ where: { code: invitation }, data: use });
  }
  return id;
}

async function admit(transaction: Transaction, study: Study, request: JoinRequest): Promise<number> {
  const { id: studyId, stage, openVersion, recruitment } = study;
  const barrier = await barrierFor(transaction, study, request.invitation);
  if (barrier || !stage || !openVersion) throw refusalAt(barrier ?? "closed");
  if ((request.version ?? openVersion) !== openVersion || (request.stage ?? stage) !== stage)
    throw conflict("study-changed", "The study has changed since its information was shown. It needs consent afresh.");
  await freeAbandonedPlaces(transaction, studyId, stage, recruitment.abandonAfterMinutes);
  const version = await frozenVersionNumbered(studyId, openVersion, transaction);
  return createSession(transaction, { studyId, version, stage }, request);
}

/** Someone whose place went to another while their device failed its check gets a free one, with that place's order. */
async function readmit(transaction: Transaction, study: Study, earlier: EarlierSession): Promise<number> {
  const { id, versionId, stage } = earlier;
  // So that no trial arrives between the look at its trials and its new order.
  await transaction.$queryRaw`SELECT 1 FROM "Session" WHERE id = ${id} FOR NO KEY UPDATE`;
  const obstacle = await obstacleTo(transaction, study, id);
  if (obstacle === "full") throw refusalAt(obstacle);
  if (!obstacle) return id;
  await freeAbandonedPlaces(transaction, study.id, stage, study.recruitment.abandonAfterMinutes);
  const place = await nextPlace(transaction, versionId, stage);
  const plan = planSession((await frozenVersion(versionId, transaction)).protocol, place);
  const data = { place, plan: asJson(plan), trialsPlanned: plan.length, lastSeenAt: new Date() };
  await transaction.session.updateMany({ where: { id }, data });
  await holdPlace(transaction, { versionId, stage, number: place }, id);
  // A page that holds an earlier token has loaded the clips in the earlier order, and must not rate them.
  await transaction.sessionToken.deleteMany({ where: { sessionId: id } });
  return id;
}

/** Gives back the caller's earlier session, even once the study has closed, or else makes one. */
export async function join(slug: string, body: JoinRequest): Promise<SessionState & { token: string }> {
  const found = await findStudy({ slug });
  if (!found) throw notFound("study");
  const request = withoutPlaceholder(body);
  const token = newSecret();
  const sessionId = await database().$transaction(async (transaction) => {
    // Joins take turns, in every process, so that places and quotas are never given out twice.
    const study = await lockedStudy(transaction, found.id);
    if (!study.stage) throw conflict("closed", "This study has not opened yet.");
    const earlier = sessionToResume(await findEarlier(transaction, study.id, request), study.stage);
    const id = await (earlier ? readmit(transaction, study, earlier) : admit(transaction, study, request));
    await transaction.sessionToken.create({ data: { hash: sha256(token), sessionId: id } });
    return id;
  });
  return { token, ...(await stateOf(sessionId)) };
}
