import type { AddressOf, AnswerOf, CallOf, JsonRouteName, RouteName } from "@/lib/api/calls";
import type { RefusalAnswer } from "@/lib/api/declaration";
import type { Fault } from "@/lib/plain-words";

/** The sub-path that the app was built for, or "". Next adds it to its own links, but not to plain ones. */
export const BASE_PATH: string = process.env.GHOSTLAP_BASE_PATH ?? "";

const API_ROOT = `${BASE_PATH}/api/v1`;

/** The server's refusal. `explain` puts it, and any other failure, into words for a page. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly faults: readonly Fault[] = [],
    readonly place?: string,
  ) {
    super(message);
  }
}

/** No whole answer came, so the request may or may not have been carried out. */
export class UnreachableError extends TypeError {}

const UNREACHABLE = "The server cannot be reached. Check the connection, and try again.";
// A browser reports a file that has changed since it was chosen in the same way as a lost connection.
const FILE_NOT_SENT = "The file could not be sent. Check the connection. If the file has changed, choose it again.";
const SIGNED_OUT = "Your sign-in has ended. Sign in again, then repeat this step.";

/** A browser reports a network failure as a TypeError, in words of its own. */
function unreachable(failure: unknown, message = UNREACHABLE): never {
  throw failure instanceof TypeError ? new UnreachableError(message, { cause: failure }) : failure;
}

let signInAgain: (() => Promise<boolean>) | null = null;

/** A researcher's request that finds the sign-in ended waits for `ask`, and is sent again if that gives true. */
export function whenSignedOut(ask: () => Promise<boolean>): () => void {
  signInAgain = ask;
  return () => {
    signInAgain = null;
  };
}

async function refusalOf(response: Response): Promise<ApiError> {
  const { status } = response;
  // A proxy's error page is not JSON.
  const answer: Partial<RefusalAnswer> | null = await response.json().catch(() => null);
  const { code, message, faults, place } = answer?.error ?? {};
  if (code && message) return new ApiError(status, code, message, faults, place);
  const cause =
    status === 413
      ? "This is more than the proxy in front of the server accepts."
      : "The server is not answering properly. It may be restarting, so try again in a moment.";
  return new ApiError(status, "unavailable", cause);
}

interface SendOptions {
  /** A participant's token. Researchers are known by their cookie. */
  token?: string;
  signal?: AbortSignal;
  /** False for a request that is not worth signing in again for. */
  needsSignIn?: boolean;
}

/** `path` starts after /api/v1. `body` is sent as JSON, unless it is a Blob. */
async function send(method: string, path: string, options: SendOptions & { body?: unknown }): Promise<Response> {
  const { body, token, signal, needsSignIn = true } = options;
  const isFile = body instanceof Blob;
  const response = await fetch(API_ROOT + path, {
    method,
    headers: {
      ...(body !== undefined && { "content-type": isFile ? "application/octet-stream" : "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch((failure) => unreachable(failure, isFile ? FILE_NOT_SENT : UNREACHABLE));
  if (response.ok) return response;
  const refusal = await refusalOf(response);
  if (refusal.code !== "unauthorised" || token) throw refusal;
  if (needsSignIn && (await signInAgain?.())) return send(method, path, options);
  throw new ApiError(refusal.status, refusal.code, SIGNED_OUT);
}

/** For a request that was written out earlier, as the outbox's letters are. Anything else names its route. */
export async function sendStored(
  method: string,
  path: string,
  options: SendOptions & { body: unknown },
): Promise<void> {
  await (await send(method, path, options)).json().catch(unreachable);
}

interface Address {
  params?: Record<string, string | number>;
  query?: object;
}

/** The argument may be left out where it needs no field. */
type Given<Options> = Record<never, never> extends Options ? [options?: Options] : [options: Options];

function locate(route: string, { params = {}, query = {} }: Address = {}): [method: string, path: string] {
  const [method = "", pattern = ""] = route.split(" ");
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name] ?? ""));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return [method, given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path];
}

/** For a link. */
export function apiUrl<Name extends RouteName & `GET ${string}`>(
  route: Name,
  ...[address]: Given<AddressOf<Name>>
): string {
  return API_ROOT + locate(route, address as Address)[1];
}

export function apiResponse<Name extends RouteName>(
  route: Name,
  ...[call]: Given<CallOf<Name> & SendOptions>
): Promise<Response> {
  return send(...locate(route, call as Address), call ?? {});
}

/** Calls a route of lib/api, whose declaration gives the types: `api("GET /studies/{id}", { params: { id } })`. */
export async function api<Name extends JsonRouteName>(
  route: Name,
  ...call: Given<CallOf<Name> & SendOptions>
): Promise<AnswerOf<Name>> {
  return (await apiResponse(route, ...call)).json().catch(unreachable);
}

export async function apiBlob<Name extends RouteName>(
  route: Name,
  ...call: Given<CallOf<Name> & SendOptions>
): Promise<Blob> {
  return (await apiResponse(route, ...call)).blob().catch(unreachable);
}
