import type { z } from "zod";
import { InputError, parseInput } from "@/lib/input-error";
import { PARTICIPANT_REQUEST_LIMIT_BYTES, RESEARCHER_REQUEST_LIMIT_BYTES } from "@/lib/limits";
import { mendText, parseJsonBody, readBytes } from "./body";
import { errorResponse } from "./error-response";

export type Access = "public" | "participant" | "researcher" | "owner" | "viewer" | "editor";

/** A route's declaration. It drives validation, and the OpenAPI document is made from it. */
export interface RouteSpec<Body extends z.ZodType = z.ZodType, Query extends z.ZodType = z.ZodType> {
  summary: string;
  body?: Body;
  /** For a body too large to parse on the requests' thread. `body` checks what it gives, and `documentedBody` is what is sent. */
  parseBody?: (bytes: Uint8Array) => Promise<unknown>;
  documentedBody?: z.ZodType;
  query?: Query;
  /** The schema of a JSON answer, or the media type of any other. */
  answer?: z.ZodType | string;
  status?: number;
}

export interface RouteInput<Body extends z.ZodType, Query extends z.ZodType> {
  request: Request;
  body: z.output<Body>;
  query: z.output<Query>;
  param: (name: string) => string;
}

export interface Route {
  (request: Request, context: { params: Promise<Record<string, string>> }): Promise<Response>;
  spec: RouteSpec & { access: Access };
}

/** A Response is sent as it is, nothing as `{}`, and anything else as JSON. */
export type Handler<Input> = (input: Input) => unknown;

/** Authorises, then validates, so that a stranger's body is never read. */
export function route<Body extends z.ZodType, Query extends z.ZodType, Caller>(
  spec: RouteSpec<Body, Query> & { access: Access },
  authorise: (request: Request, param: (name: string) => string) => Promise<Caller>,
  handle: Handler<RouteInput<Body, Query> & Caller>,
): Route {
  const isResearcher = spec.access !== "public" && spec.access !== "participant";
  const limitBytes = isResearcher ? RESEARCHER_REQUEST_LIMIT_BYTES : PARTICIPANT_REQUEST_LIMIT_BYTES;
  const { parseBody = parseJsonBody } = spec;
  const respond = async (request: Request, params: Record<string, string> | undefined): Promise<Response> => {
    const param = (name: string): string => mendText(params?.[name] ?? "");
    const caller = await authorise(request, param);
    const search = [...new URL(request.url).searchParams].map(([key, value]) => [key, mendText(value)]);
    const query = (spec.query && parseInput(spec.query, Object.fromEntries(search))) as z.output<Query>;
    const body = (spec.body &&
      parseInput(spec.body, await parseBody(await readBytes(request, limitBytes)))) as z.output<Body>;
    const answer = await handle({ request, body, query, param, ...caller });
    return answer instanceof Response ? answer : Response.json(answer ?? {}, { status: spec.status });
  };
  const handler = async (request: Request, context: { params: Promise<Record<string, string>> }): Promise<Response> => {
    const response = await respond(request, await context.params).catch((error: Error) => {
      // Work that is given up because the client has gone is no failure of the server's.
      const isAbandoned = request.signal.aborted && (error === request.signal.reason || error.name === "AbortError");
      return errorResponse(isAbandoned ? new InputError("The request was cut short.") : error);
    });
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    return response;
  };
  return Object.assign(handler, { spec });
}

export function publicRoute<Body extends z.ZodType, Query extends z.ZodType>(
  spec: RouteSpec<Body, Query>,
  handle: Handler<RouteInput<Body, Query>>,
): Route {
  return route({ ...spec, access: "public" }, async () => ({}), handle);
}

export function bearerToken(headers: Headers): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
}
