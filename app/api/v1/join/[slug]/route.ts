import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { joiningRoute } from "@/lib/server/http/joining-route";
import { join } from "@/lib/server/sessions/join";

export const POST = joiningRoute(PARTICIPANT_ROUTES["POST /join/{slug}"], "joins", join);
