import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { changePassword } from "@/lib/server/accounts/password";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const PUT = researcherRoute(ACCOUNT_ROUTES["PUT /password"], ({ researcher, request, body }) =>
  changePassword(researcher, request.headers, body),
);
