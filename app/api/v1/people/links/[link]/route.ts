import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { revokeLink } from "@/lib/server/accounts/links";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const DELETE = researcherRoute(ACCOUNT_ROUTES["DELETE /people/links/{link}"], async ({ param, note }) => {
  const { email, role } = await revokeLink(param("link"));
  note(email ? `the password reset link for ${email}` : `an invitation for a new ${role}`);
});
