import { z } from "zod";
import { createInviteLink } from "@/lib/server/accounts/links";
import { roleSchema } from "@/lib/server/accounts/people";
import { publicBase } from "@/lib/server/http/origin";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const POST = researcherRoute(
  {
    summary: "Invite a researcher",
    access: "owner",
    body: z.strictObject({ role: roleSchema }),
    answer: z.object({ url: z.string() }),
    status: 201,
  },
  async ({ body, request, researcher, note }) => {
    note(body.role);
    return { url: publicBase(request.headers) + (await createInviteLink(body.role, researcher)) };
  },
);
