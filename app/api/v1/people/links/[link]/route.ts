import { revokeLink } from "@/lib/server/accounts/links";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const DELETE = researcherRoute(
  { summary: "Revoke an unused link", access: "owner" },
  async ({ param, note }) => {
    const { email, role } = await revokeLink(param("link"));
    note(email ? `the password reset link for ${email}` : `an invitation for a new ${role}`);
  },
);
