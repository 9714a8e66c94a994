import { ApiError } from "./api";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
const FIRST_PATIENCE_MS = 15_000;
const LONGEST_PATIENCE_MS = 120_000;

/** The server understood the request and said no, so sending it again would not help. */
export function isRefusal(error: unknown): error is ApiError {
  return (
    error instanceof ApiError &&
    error.status < 500 &&
    error.status !== 408 &&
    error.status !== 429 &&
    // A proxy may answer 404 while the app restarts, but only the app gives a code. A size limit is final from either.
    (error.code !== "unavailable" || error.status === 413)
  );
}

/** Ends early when the network comes back. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    addEventListener("online", wake);
  });
}

/** Repeats an idempotent request until it succeeds or is refused. Each attempt gets longer, for a slow line. */
export async function untilAnswered<Answer>(
  request: (signal: AbortSignal) => Promise<Answer>,
  onDelay: () => void,
): Promise<Answer> {
  let patienceMs = FIRST_PATIENCE_MS;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    const signal = AbortSignal.timeout(patienceMs);
    try {
      return await request(signal);
    } catch (error) {
      if (isRefusal(error)) throw error;
    }
    if (signal.aborted) patienceMs = Math.min(2 * patienceMs, LONGEST_PATIENCE_MS);
    onDelay();
    // Spread out, so that a crowd does not come back to a restarted server all at once.
    await pause(pauseMs * (0.5 + Math.random() / 2));
  }
}
