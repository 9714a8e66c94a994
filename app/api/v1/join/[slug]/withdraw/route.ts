import { joiningRoute } from "@/lib/server/http/joining-route";
import { identitySchema } from "@/lib/server/sessions/earlier";
import { withdrawEarlier } from "@/lib/server/sessions/landing";

export const POST = joiningRoute(
  { summary: "Withdraw earlier sessions, without joining", body: identitySchema, counts: "withdrawals" },
  withdrawEarlier,
);
