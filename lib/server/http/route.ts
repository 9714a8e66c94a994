import type { z } from "zod";
import type { FileAnswer, JsonAnswer, RouteSpec } from "@/lib/api/declaration";
import { InputError, parseInput } from "@/lib/input-error";
import { PARTICIPANT_REQUEST_LIMIT_BYTES, RESEARCHER_REQUEST_LIMIT_BYTES } from "@/lib/limits";
import { mendText, parseJsonBody, readBytes } from "./body";
import { errorResponse } from "./error-response";
import type { JsonResponse } from "./json-response";

export interface ServedSpec extends RouteSpec {
  /** For a body too large to parse on the requests' thread. `body` checks what it gives. */
  parseBody?: (bytes: Uint8Array) => Promise<unknown>;
}

export interface RouteInput<Spec extends RouteSpec> {
  request: Request;
  body: z.output<Spec["body"]>;
  query: z.output<Spec["query"]>;
  param: (name: string) => string;
}

export interface Route {
  (request: Request, context: { params: Promise<Record<string, string>> }): Promise<Response>;
  spec: RouteSpec;
}

/** A Response is sent as it is, nothing as `{}`, and anything else as JSON. */
export type HandlerResult<Spec extends RouteSpec> =
  Spec["answer"] extends JsonAnswer<infer Value>
    ? Value | JsonResponse<Value>
    : Spec["answer"] extends FileAnswer
      ? Response
      : // biome-ignore lint/suspicious/noConfusingVoidType: a handler that returns nothing has this type.
        Response | void;

export type Handler<Spec extends RouteSpec, Caller = unknown> = (
  input: RouteInput<Spec> & Caller,
) => HandlerResult<Spec> | Promise<HandlerResult<Spec>>;

/** Authorises, then validates, so that a stranger's body is never read. */
export function route<Spec extends ServedSpec, Caller>(
  spec: Spec,
  authorise: (request: Request, param: (name: string) => string) => Promise<Caller>,
  handle: Handler<Spec, Caller>,
): Route {
  const isResearcher = spec.access !== "public" && spec.access !== "participant";
  const limitBytes = isResearcher ? RESEARCHER_REQUEST_LIMIT_BYTES : PARTICIPANT_REQUEST_LIMIT_BYTES;
  const { parseBody = parseJsonBody } = spec;
  const respond = async (request: Request, params: Record<string, string> | undefined): Promise<Response> => {
    const param = (name: string): string => mendText(params?.[name] ?? "");
    const caller = await authorise(request, param);
    const search = [...new URL(request.url).searchParams].map(([key, value]) => [key, mendText(value)]);
    const query = (spec.query && parseInput(spec.query, Object.fromEntries(search))) as z.output<Spec["query"]>;
    const body = (spec.body &&
      parseInput(spec.body, await parseBody(await readBytes(request, limitBytes)))) as z.output<Spec["body"]>;
    const answer: unknown = await handle({ request, body, query, param, ...caller });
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

export function publicRoute<Spec extends ServedSpec & { access: "public" }>(spec: Spec, handle: Handler<Spec>): Route {
  return route(spec, async () => ({}), handle);
}

export function bearerToken(headers: Headers): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
}
