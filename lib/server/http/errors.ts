import { isInputError } from "@/lib/input-error";
import { runtime } from "../runtime";

export class HttpError extends Error {
  override readonly name = "HttpError";
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function notFound(what: string): HttpError {
  return new HttpError(404, "not-found", `There is no such ${what}.`);
}

export function conflict(code: string, message: string): HttpError {
  return new HttpError(409, code, message);
}

export function forbidden(message: string): HttpError {
  return new HttpError(403, "forbidden", message);
}

export function databaseDown(): HttpError {
  return new HttpError(503, "database-down", "The database cannot be reached. Try again.");
}

export function isHttpError(error: unknown): error is HttpError {
  return error instanceof Error && error.name === "HttpError";
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2002";
}

/** An error from Prisma, pg or Node. Prisma keeps Postgres's own code inside. */
interface Failure extends NodeJS.ErrnoException {
  meta?: { driverAdapterError?: { cause?: { originalCode?: string; kind?: string } } };
  cause?: { originalCode?: string; kind?: string };
}

const DISK_FULL = /^(53100|ENOSPC)$/;
// Postgres's classes for a lost connection, for stopping or starting and for a failing disk, and Prisma's and Node's names for the same.
const DATABASE_DOWN =
  /^(08...|57P0.|53300|58030|P10..|DatabaseNotReachable|ConnectionClosed|SocketTimeout|ECONN.*|EPIPE)$/;
// pg gives these no code of their own. The last is a socket that has gone.
const CONNECTION_LOST = /Connection terminated|timeout exceeded when trying to connect|not queryable|connect ENOENT/;
// Postgres's codes for running into one of its administrator's time limits, and for a deadlock.
const DATABASE_BUSY = /^(57014|55P03|25P0[34]|40P01)$/;

function codeOf(error: unknown): string {
  const { meta, cause, code } = error as Failure;
  const inner = meta?.driverAdapterError?.cause ?? cause;
  return inner?.originalCode ?? inner?.kind ?? code ?? "";
}

/** Whether the same request may well succeed later. */
export function isDatabaseDown(error: unknown): boolean {
  const code = codeOf(error);
  return DATABASE_DOWN.test(code) || DATABASE_BUSY.test(code) || CONNECTION_LOST.test((error as Failure).message);
}

function asHttpError(error: unknown): HttpError {
  if (isHttpError(error)) return error;
  if (isInputError(error)) return new HttpError(400, "bad-input", error.message);
  const { name, message, stack } = error as Failure;
  const code = codeOf(error);
  // A database's message can quote the values of a query, so only the place and the code are logged.
  runtime().log.error(
    { name, code, at: stack?.split("\n").filter((line) => /^\s+at /.test(line)) },
    "a request failed",
  );
  runtime().log.debug({ message }, "its message");
  if (DISK_FULL.test(code)) return new HttpError(507, "disk-full", "The server's disk is full. Nothing was stored.");
  if (isDatabaseDown(error)) return databaseDown();
  return new HttpError(500, "internal", "The server failed. Its log says where.");
}

export function errorResponse(error: unknown): Response {
  const { status, code, message, headers } = asHttpError(error);
  const blamed = isInputError(error) && error.faults.length > 0 && { faults: error.faults, place: error.place };
  return Response.json({ error: { code, message, ...blamed } }, { status, headers });
}
