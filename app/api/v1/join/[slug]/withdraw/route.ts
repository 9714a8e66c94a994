import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { joiningRoute } from "@/lib/server/http/joining-route";
import { withdrawEarlier } from "@/lib/server/sessions/landing";

export const POST = joiningRoute(PARTICIPANT_ROUTES["POST /join/{slug}/withdraw"], "withdrawals", withdrawEarlier);
