import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { signIn } from "@/lib/server/accounts/sign-in";
import { refuseOtherSites } from "@/lib/server/http/origin";
import { publicRoute } from "@/lib/server/http/route";

export const POST = publicRoute(ACCOUNT_ROUTES["POST /sign-in"], ({ request, body }) => {
  refuseOtherSites(request);
  return signIn(request.headers, body.email, body.password);
});
