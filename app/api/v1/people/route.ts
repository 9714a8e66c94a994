import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { listPeople } from "@/lib/server/accounts/people";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const GET = researcherRoute(ACCOUNT_ROUTES["GET /people"], async () => ({
  people: await listPeople(),
}));
