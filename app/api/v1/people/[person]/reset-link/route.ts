import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { createResetLink } from "@/lib/server/accounts/links";
import { getPerson } from "@/lib/server/accounts/people";
import { publicBase } from "@/lib/server/http/origin";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const POST = researcherRoute(
  ACCOUNT_ROUTES["POST /people/{person}/reset-link"],
  async ({ param, request, researcher, note }) => {
    const { email } = await getPerson(param("person"));
    note(email);
    return { url: publicBase(request.headers) + (await createResetLink(email, researcher)) };
  },
);
