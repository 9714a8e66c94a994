import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { InputError } from "@/lib/input-error";
import { REQUESTED_URL_HEADER } from "../accounts/return-path";
import { runtime } from "../runtime";
import { BROKEN_ADDRESS, refuse, STARTING } from "./early-refusal";
import { CLIENT_ADDRESS_HEADER } from "./rate-limit";

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

// Longer than a proxy's, so that it never reuses a connection that this side has just closed.
const KEEP_ALIVE_MS = 75_000;
// Node's own five minutes would cut off a protocol file with its videos.
const REQUEST_PATIENCE_MS = 2 * 60 * 60_000;
const DRAIN_PATIENCE_MS = 25_000;

/** Each trusted proxy appends the address that it saw. Anything before those is the client's own claim. */
function clientAddress({ headers, socket }: IncomingMessage): string {
  const proxies = runtime().settings.GHOSTLAP_TRUSTED_PROXIES;
  const forwarded =
    proxies > 0
      ? String(headers["x-forwarded-for"] ?? "")
          .split(",")
          .at(-proxies)
          ?.trim()
      : undefined;
  return forwarded || (socket.remoteAddress ?? "");
}

// A worker is bound by its own script's policy and cannot reach the page. The solver that runs in one makes code as it loads.
const WORKER_SCRIPT = /^[^?]*\/_next\/static\/chunks\/turbopack-worker-[\w-]+\.js(\?|$)/;

function contentSecurityPolicy(mayEvaluate: boolean): string {
  const nonce = randomBytes(16).toString("base64");
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' ${mayEvaluate ? "'unsafe-eval'" : "'wasm-unsafe-eval'"}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "media-src 'self' blob:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function isWorkerScript({ url = "", headers }: IncomingMessage): boolean {
  return WORKER_SCRIPT.test(url) && !headers.accept?.includes("text/html");
}

function secure(request: IncomingMessage, response: ServerResponse, development: boolean): void {
  const policy = contentSecurityPolicy(development || isWorkerScript(request));
  // Next reads the nonce for its own scripts from the request.
  request.headers["content-security-policy"] = policy;
  request.headers[CLIENT_ADDRESS_HEADER] = clientAddress(request);
  request.headers[REQUESTED_URL_HEADER] = request.url;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  // Links hold recruitment ids and one-time secrets.
  response.setHeader("referrer-policy", "same-origin");
}

function logWhenFinished({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
  const started = performance.now();
  response.once("finish", () => {
    // Neither the query, which can hold a recruitment id, nor a one-time link's secret is logged.
    const path = url.replace(/\?.*/, "").replace(/(\/account(-links)?\/)[^/]+/, "$1…");
    const entry = { method, path, status: response.statusCode, ms: Math.round(performance.now() - started) };
    runtime().log[response.statusCode >= 500 ? "error" : "debug"](entry, "request");
  });
}

function isDecodable(url: string): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ""));
    return true;
  } catch {
    return false;
  }
}

export interface WebServer {
  server: Server;
  /** Until this is called, every request is told to come back soon. */
  serveWith: (handler: RequestHandler) => void;
  /** Takes no more connections, and lets the requests in flight finish. */
  drain: () => Promise<void>;
}

export async function listen(host: string, port: number, development: boolean): Promise<WebServer> {
  let handle: RequestHandler | undefined;
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_PATIENCE_MS },
    (request, response) => {
      if (!handle) return refuse(request, response, STARTING);
      if (!isDecodable(request.url ?? "")) return refuse(request, response, BROKEN_ADDRESS);
      secure(request, response, development);
      logWhenFinished(request, response);
      handle(request, response).catch(() => response.destroy());
    },
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(
      code === "EADDRINUSE"
        ? `port ${port} is in use. Give another with --port.`
        : `cannot listen on ${host}: ${message}`,
    );
  }
  return {
    server,
    serveWith(handler) {
      handle = handler;
    },
    async drain() {
      const sweep = setInterval(() => server.closeIdleConnections(), 100);
      const giveUp = setTimeout(() => server.closeAllConnections(), DRAIN_PATIENCE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(giveUp);
    },
  };
}
