import type { z } from "zod";
import { runtime } from "../runtime";
import { countAgainstLimit } from "./rate-limit";
import { publicRoute, type Route, type RouteSpec } from "./route";

/** For routes under /join/{slug}. Each kind has its own count, so that looking at a study uses up no joins. */
export function joiningRoute<Body extends z.ZodType>(
  { counts, ...spec }: RouteSpec<Body> & { counts: string },
  handle: (slug: string, body: z.output<Body>) => Promise<unknown>,
): Route {
  return publicRoute(spec, async ({ request, param, body }) => {
    const most = runtime().settings.GHOSTLAP_JOINS_PER_MINUTE;
    await countAgainstLimit(request.headers, { what: counts, most, seconds: 60 });
    return handle(param("slug"), body);
  });
}
