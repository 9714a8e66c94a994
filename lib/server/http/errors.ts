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

// Postgres's classes for a lost connection, for stopping or starting and for a failing disk, and Prisma's and Node's names for the same.
const DATABASE_DOWN =
  /^(08...|57P0.|53300|58030|P10..|DatabaseNotReachable|ConnectionClosed|SocketTimeout|ECONN.*|EPIPE)$/;
// pg gives these no code of their own. The last is a socket that has gone.
const CONNECTION_LOST = /Connection terminated|timeout exceeded when trying to connect|not queryable|connect ENOENT/;
// Postgres's codes for running into one of its administrator's time limits, and for a deadlock.
const DATABASE_BUSY = /^(57014|55P03|25P0[34]|40P01)$/;

export function failureCode(error: unknown): string {
  const { meta, cause, code } = error as Failure;
  const inner = meta?.driverAdapterError?.cause ?? cause;
  return inner?.originalCode ?? inner?.kind ?? code ?? "";
}

/** Whether the same request may well succeed later. */
export function isDatabaseDown(error: unknown): boolean {
  const code = failureCode(error);
  return DATABASE_DOWN.test(code) || DATABASE_BUSY.test(code) || CONNECTION_LOST.test((error as Failure).message);
}
