import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { createInviteLink } from "@/lib/server/accounts/links";
import { publicBase } from "@/lib/server/http/origin";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const POST = researcherRoute(
  ACCOUNT_ROUTES["POST /people/invitations"],
  async ({ body, request, researcher, note }) => {
    note(body.role);
    return { url: publicBase(request.headers) + (await createInviteLink(body.role, researcher)) };
  },
);
