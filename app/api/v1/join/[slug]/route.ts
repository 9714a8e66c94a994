import { joiningRoute } from "@/lib/server/http/joining-route";
import { join, joinSchema } from "@/lib/server/sessions/join";

export const POST = joiningRoute(
  { summary: "Join a study, or resume a session", body: joinSchema, counts: "joins" },
  join,
);
