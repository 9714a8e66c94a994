import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { createToken, listTokens } from "@/lib/server/accounts/tokens";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const GET = researcherRoute(ACCOUNT_ROUTES["GET /tokens"], async ({ researcher }) => ({
  tokens: await listTokens(researcher),
}));

export const POST = researcherRoute(ACCOUNT_ROUTES["POST /tokens"], ({ researcher, body, note }) => {
  note(body.name);
  return createToken(researcher, body.name);
});
