import { type Logger, pino } from "pino";
import type { ServerSettings } from "./settings";

/** One JSON object a line, on standard error. */
export function createLog({ GHOSTLAP_LOG_LEVEL }: ServerSettings): Logger {
  return pino({ level: GHOSTLAP_LOG_LEVEL, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}
