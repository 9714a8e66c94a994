import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { listLinks } from "@/lib/server/accounts/links";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const GET = researcherRoute(ACCOUNT_ROUTES["GET /people/links"], async () => ({ links: await listLinks() }));
