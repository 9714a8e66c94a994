import type { RouteSpec } from "@/lib/api/declaration";

import { type ActiveSession, findSessionByToken, unknownSession } from "../sessions/session";
import { bearerToken, type Handler, type Route, route } from "./route";

export function participantRoute<Spec extends RouteSpec & { access: "participant" }>(
  spec: Spec,
  handle: Handler<Spec, { session: ActiveSession }>,
  findSession = findSessionByToken,
): Route {
  const authorise = async (request: Request): Promise<{ session: ActiveSession }> => {
    const token = bearerToken(request.headers);
    const session = token && (await findSession(token));
    if (!session) throw unknownSession();
    return { session };
  };
  return route(spec, authorise, handle);
}
