import { setTimeout } from "node:timers/promises";
import { HttpError } from "./http/errors";
import { database } from "./runtime";

// A load balancer gives a check about five seconds.
const PATIENCE_MS = 4000;

let asking: Promise<boolean> | undefined;

/** Checks that come while the database is silent share one query, so that they do not use up its connections. */
function isAnswering(): Promise<boolean> {
  asking ??= database().$queryRaw`SELECT 1`
    .then(Boolean, () => false)
    .finally(() => {
      asking = undefined;
    });
  return asking;
}

export async function checkHealth(): Promise<{ status: "ok" }> {
  if (await Promise.race([isAnswering(), setTimeout(PATIENCE_MS, false, { ref: false })])) return { status: "ok" };
  throw new HttpError(503, "database-down", "The database cannot be reached.");
}
