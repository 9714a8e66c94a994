import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { exportProtocol } from "@/lib/server/protocols/export";
import { protocolOfVersion } from "@/lib/server/protocols/version";
import { runnableDraftOf } from "@/lib/server/studies/study";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/protocol.json"], async ({ study, query: { version } }) =>
  version === undefined
    ? exportProtocol(await runnableDraftOf(study), `${study.slug}-protocol.json`)
    : exportProtocol(await protocolOfVersion(study, version), `${study.slug}-protocol-v${version}.json`),
);
