import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { listEvents } from "@/lib/server/audit";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const GET = researcherRoute(ACCOUNT_ROUTES["GET /events"], ({ query }) => listEvents(undefined, query.before));
