import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { joiningRoute } from "@/lib/server/http/joining-route";
import { prospectOf } from "@/lib/server/sessions/landing";

// A POST, so that no id or key is in an address.
export const POST = joiningRoute(PARTICIPANT_ROUTES["POST /join/{slug}/prospect"], "visits", prospectOf);
