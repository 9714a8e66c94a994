import { errorResponse } from "@/lib/server/http/error-response";
import { notFound } from "@/lib/server/http/errors";

const refuse = (): Response => errorResponse(notFound("route"));

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as POST, refuse as PUT };
