import type { RefusalAnswer } from "@/lib/api/declaration";

import { isInputError } from "@/lib/input-error";
import { runtime } from "../runtime";
import { databaseDown, failureCode, HttpError, isDatabaseDown, isHttpError } from "./errors";

const DISK_FULL = /^(53100|ENOSPC)$/;

function asHttpError(error: unknown): HttpError {
  if (isHttpError(error)) return error;
  if (isInputError(error)) return new HttpError(400, "bad-input", error.message);
  const { name, message, stack } = error as Error;
  const code = failureCode(error);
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
  return Response.json({ error: { code, message, ...blamed } } satisfies RefusalAnswer, { status, headers });
}
