import { SERVICE_ROUTES } from "@/lib/api/service";
import { checkHealth } from "@/lib/server/health";
import { publicRoute } from "@/lib/server/http/route";

export const GET = publicRoute(SERVICE_ROUTES["GET /health"], checkHealth);
