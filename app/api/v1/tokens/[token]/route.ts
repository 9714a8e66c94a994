import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { revokeToken } from "@/lib/server/accounts/tokens";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const DELETE = researcherRoute(ACCOUNT_ROUTES["DELETE /tokens/{token}"], async ({ researcher, param, note }) => {
  note((await revokeToken(researcher, param("token"))).name);
});
