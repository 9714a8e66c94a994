import type { PGlite } from "@electric-sql/pglite";

/** What PGlite calls to run a message, to recover from an error in it, and to answer. */
const ENTRY_POINTS = [
  "_PostgresMainLoopOnce",
  "_PostgresMainLongJmp",
  "_PostgresSendReadyForQueryIfNecessary",
] as const;

/** The status with which Postgres leaves a query that has met an ordinary error. */
const QUERY_FAILED = 100;

/**
 * As shipped, PGlite ignores a crash of Postgres, such as its panic when the disk fails, and then calls the dead
 * program in a loop that never ends. This calls `stop` instead.
 */
export function onCrash(database: PGlite, stop: (cause: unknown) => never): void {
  const program = database.Module as unknown as Record<(typeof ENTRY_POINTS)[number], () => void>;
  for (const name of ENTRY_POINTS) {
    const enter = program[name];
    program[name] = () => {
      try {
        enter();
      } catch (cause) {
        if ((cause as { status?: number } | null)?.status === QUERY_FAILED) throw cause;
        stop(cause);
      }
    };
  }
}
