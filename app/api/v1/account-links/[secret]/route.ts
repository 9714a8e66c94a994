import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { redeemLink } from "@/lib/server/accounts/use-link";
import { refuseOtherSites } from "@/lib/server/http/origin";
import { publicRoute } from "@/lib/server/http/route";

export const POST = publicRoute(ACCOUNT_ROUTES["POST /account-links/{secret}"], ({ request, param, body }) => {
  refuseOtherSites(request);
  return redeemLink(param("secret"), body);
});
