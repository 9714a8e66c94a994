import type { StudyRole } from "@/lib/api/declaration";
import { findResearcher, type Researcher } from "../accounts/researcher";
import { recordEvent } from "../audit";
import { authoriseStudy } from "../studies/access";
import { whileExporting } from "../studies/exports-under-way";
import { type Study, studyExists } from "../studies/study";
import { forbidden, HttpError, isDatabaseDown, isHttpError, notFound } from "./errors";
import { refuseOtherSites } from "./origin";
import { bearerToken, type Handler, type HandlerResult, type Route, route, type ServedSpec } from "./route";

interface Caller {
  researcher: Researcher;
  /** Adds to this request's entry in the audit log: a sentence, or a detail that audit-wording.ts makes one of. */
  note: (detail: string, studyId?: string) => void;
}

async function authenticate(request: Request): Promise<Researcher> {
  const researcher = await findResearcher(request.headers);
  if (!researcher)
    throw new HttpError(401, "unauthorised", "Sign in, or send an API token as `Authorization: Bearer`.");
  if (!bearerToken(request.headers)) refuseOtherSites(request);
  return researcher;
}

function auditedRoute<Spec extends ServedSpec, Scope extends { study?: Study }>(
  spec: Spec,
  authorise: (researcher: Researcher, param: (name: string) => string) => Promise<Scope>,
  handle: Handler<Spec, Caller & Scope>,
): Route {
  const identify = async (
    request: Request,
    param: (name: string) => string,
  ): Promise<Scope & { researcher: Researcher }> => {
    const researcher = await authenticate(request);
    return { researcher, ...(await authorise(researcher, param)) };
  };
  return route(spec, identify, async (input) => {
    const event = { action: spec.summary, detail: "", studyId: input.study?.id };
    const note: Caller["note"] = (detail, studyId = event.studyId) => Object.assign(event, { detail, studyId });
    const { request, researcher, study } = input;
    const isAudited = spec.audit ?? !["GET", "HEAD"].includes(request.method);
    const respond = async (): Promise<HandlerResult<Spec>> => {
      try {
        const answer = await handle({ ...input, note });
        if (isAudited) await recordEvent(researcher, event);
        return answer;
      } catch (error) {
        // Any query can fail, each in its own way, if the study is deleted while the request runs.
        const isUnexplained = !isHttpError(error) && !isDatabaseDown(error);
        throw study && isUnexplained && !(await studyExists(study.id)) ? notFound("study") : error;
      }
    };
    return study && spec.audit ? whileExporting(study.id, request, respond) : respond();
  });
}

export function researcherRoute<Spec extends ServedSpec & { access: "researcher" | "owner" }>(
  spec: Spec,
  handle: Handler<Spec, Caller>,
): Route {
  const authorise = async (researcher: Researcher): Promise<{ study?: undefined }> => {
    if (spec.access === "owner" && !researcher.isOwner) throw forbidden("Only an owner may do this.");
    return {};
  };
  return auditedRoute(spec, authorise, handle);
}

/** For routes under /studies/{id}. */
export function studyRoute<Spec extends ServedSpec & { access: StudyRole }>(
  spec: Spec,
  handle: Handler<Spec, Caller & { study: Study; role: StudyRole }>,
): Route {
  return auditedRoute(spec, (researcher, param) => authoriseStudy(researcher, param("id"), spec.access), handle);
}
