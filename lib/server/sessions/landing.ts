import type { z } from "zod";
import type { prospectSchema } from "@/lib/api/participants";
import { blindProtocol } from "@/lib/methods/plan";
import { inLanguage } from "@/lib/protocol/languages/in-language";
import { chooseLanguage } from "@/lib/protocol/languages/tags";
import { idParameterOf, needsId, serviceHomeOf } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";
import type { Landing, Prospect } from "@/lib/protocol/session-state";
import type { Stage } from "@/lib/protocol/stage";
import { notFound } from "../http/errors";
import { factsOf } from "../protocols/stored";
import { database } from "../runtime";
import { findStudy, type Study } from "../studies/study";
import { frozenVersion, frozenVersionNumbered } from "../studies/versions";
import { barrierFor, obstacleTo } from "./admission";
import { findEarlier, type Identity, sessionToResume } from "./earlier";
import { withdraw } from "./progress";

// What happens before consent. None of it stores anything about a person, or uses a place.

export function describeLanding(study: Study, protocol: Protocol, language: string | null): Landing {
  const { title, slug, status, stage, openVersion, recruitment } = study;
  const { invitationOnly, noConsentUrl, unsuitableDeviceUrl } = recruitment;
  return {
    title,
    slug,
    open: status === "open",
    stage: stage ?? "pilot",
    version: openVersion,
    minutes: factsOf(protocol).minutes,
    protocol: blindProtocol(inLanguage(protocol, language)),
    languages: protocol.languages,
    idParameter: idParameterOf(recruitment),
    needsId: needsId(recruitment),
    invitationOnly,
    noConsentUrl,
    unsuitableDeviceUrl,
    serviceHome: serviceHomeOf(recruitment),
  };
}

type OpenedStudy = Study & { stage: Stage; openVersion: number };

/** A study that has never opened does not exist for participants. */
async function openedStudy(slug: string): Promise<OpenedStudy> {
  const study = await findStudy({ slug });
  if (!study?.openVersion || !study.stage) throw notFound("study");
  return { ...study, stage: study.stage, openVersion: study.openVersion };
}

async function newcomersLanding(study: OpenedStudy, wishes: readonly (string | undefined)[]): Promise<Landing> {
  const { protocol } = await frozenVersionNumbered(study.id, study.openVersion);
  return describeLanding(study, protocol, chooseLanguage(protocol, wishes));
}

/** `wishes` are language tags, most wanted first. */
export async function landingOf(slug: string, wishes: readonly string[]): Promise<Landing> {
  return newcomersLanding(await openedStudy(slug), wishes);
}

const untitled = ({ title, ...rest }: Landing): Prospect["landing"] => rest;

export async function prospectOf(slug: string, identity: z.output<typeof prospectSchema>): Promise<Prospect> {
  const study = await openedStudy(slug);
  const earlier = await findEarlier(database(), study.id, identity);
  const hasAnswers = earlier.some(({ status }) => status !== "withdrawn");
  const stored = earlier.length === 0 ? "nothing" : hasAnswers ? "answers" : "withdrawn";
  const resumed = sessionToResume(earlier, study.stage);
  if (!resumed) {
    const barrier = await barrierFor(database(), study, identity.invitation);
    return { landing: untitled(await newcomersLanding(study, [identity.language])), barrier, resumes: null, stored };
  }
  const { number, protocol } = await frozenVersion(resumed.versionId);
  const own = describeLanding({ ...study, stage: resumed.stage, openVersion: number }, protocol, resumed.language);
  return {
    // A session keeps its language.
    landing: untitled({ ...own, languages: undefined }),
    barrier: (await obstacleTo(database(), study, resumed.id)) === "full" ? "full" : null,
    resumes: resumed.status,
    stored,
  };
}

/** For someone who comes back and does not consent again. Gives their newest session's pseudonym. */
export async function withdrawEarlier(slug: string, identity: Identity): Promise<{ participant: string }> {
  const earlier = await findEarlier(database(), (await openedStudy(slug)).id, identity);
  const [newest] = earlier;
  if (!newest) throw notFound("session");
  for (const session of earlier) await withdraw(session);
  return { participant: newest.participant };
}
