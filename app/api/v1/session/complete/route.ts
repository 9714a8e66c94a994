import { z } from "zod";
import { participantRoute } from "@/lib/server/http/participant-route";
import { complete } from "@/lib/server/sessions/complete";

const answer = z.object({ completionCode: z.string(), returnUrl: z.string().optional() });

export const POST = participantRoute({ summary: "Finish the session", answer }, ({ session }) => complete(session));
