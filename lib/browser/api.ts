import type { Fault } from "@/lib/plain-words";

/** The sub-path that the app was built for, or "". Next adds it to its own links, but not to plain ones. */
export const BASE_PATH: string = process.env.GHOSTLAP_BASE_PATH ?? "";

export function apiUrl(path: string): string {
  return `${BASE_PATH}/api/v1${path}`;
}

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
  const answer: { error?: Omit<ApiError, "status"> } | null = await response.json().catch(() => null);
  const { code, message, faults, place } = answer?.error ?? {};
  if (code && message) return new ApiError(status, code, message, faults, place);
  const cause =
    status === 413
      ? "This is more than the proxy in front of the server accepts."
      : "The server is not answering properly. It may be restarting, so try again in a moment.";
  return new ApiError(status, "unavailable", cause);
}

export interface ApiOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Sent as JSON, unless it is a Blob. */
  body?: unknown;
  /** A participant's token. Researchers are known by their cookie. */
  token?: string;
  signal?: AbortSignal;
  /** False for a request that is not worth signing in again for. */
  needsSignIn?: boolean;
}

export async function apiResponse(path: string, options: ApiOptions = {}): Promise<Response> {
  const { method, body, token, signal, needsSignIn = true } = options;
  const isFile = body instanceof Blob;
  const response = await fetch(apiUrl(path), {
    method: method ?? (body === undefined ? "GET" : "POST"),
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
  if (needsSignIn && (await signInAgain?.())) return apiResponse(path, options);
  throw new ApiError(refusal.status, refusal.code, SIGNED_OUT);
}

export async function api<Answer = unknown>(path: string, options?: ApiOptions): Promise<Answer> {
  return (await apiResponse(path, options)).json().catch(unreachable);
}

export async function apiBlob(path: string, options?: ApiOptions): Promise<Blob> {
  return (await apiResponse(path, options)).blob().catch(unreachable);
}
