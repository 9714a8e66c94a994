import { PLUGIN_ROUTES } from "@/lib/api/plugins";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { loadedRecords } from "@/lib/server/plugins/loaded";

export const GET = researcherRoute(PLUGIN_ROUTES["GET /plugins"], () => ({ plugins: loadedRecords() }));
