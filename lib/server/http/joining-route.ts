import type { z } from "zod";
import type { RouteSpec } from "@/lib/api/declaration";
import { runtime } from "../runtime";
import { countAgainstLimit } from "./rate-limit";
import { type HandlerResult, publicRoute, type Route } from "./route";

/** For routes under /join/{slug}. Each kind has its own count, so that looking at a study uses up no joins. */
export function joiningRoute<Spec extends RouteSpec & { access: "public" }>(
  spec: Spec,
  counts: string,
  handle: (slug: string, body: z.output<Spec["body"]>) => Promise<HandlerResult<Spec>>,
): Route {
  return publicRoute(spec, async ({ request, param, body }) => {
    const most = runtime().settings.GHOSTLAP_JOINS_PER_MINUTE;
    await countAgainstLimit(request.headers, { what: counts, most, seconds: 60 });
    return handle(param("slug"), body);
  });
}
