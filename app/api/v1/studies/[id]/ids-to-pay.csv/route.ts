import { CSV_TYPE } from "@/lib/api/declaration";
import { SESSION_ROUTES } from "@/lib/api/sessions";
import { download } from "@/lib/server/http/download";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { idsToPay } from "@/lib/server/sessions/payments";

export const GET = studyRoute(SESSION_ROUTES["GET /studies/{id}/ids-to-pay.csv"], async ({ study, query }) =>
  download(`${study.slug}-${query.stage}-ids-to-pay.csv`, CSV_TYPE, await idsToPay(study.id, query.stage)),
);
