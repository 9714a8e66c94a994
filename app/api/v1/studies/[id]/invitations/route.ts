import { z } from "zod";
import { invitationCountSchema } from "@/lib/protocol/recruitment";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { createInvitations } from "@/lib/server/studies/invitations";
import { studySummary } from "@/lib/server/studies/summary";

const body = z.strictObject({ count: invitationCountSchema });

export const POST = studyRoute(
  {
    summary: "Make single-use links",
    access: "editor",
    body,
    answer: z.object({ links: z.array(z.string()) }),
    status: 201,
  },
  async ({ study, body, request, note }) => {
    note(String(body.count));
    return { links: await createInvitations(study.id, studySummary(study, request.headers).joinUrl, body.count) };
  },
);
