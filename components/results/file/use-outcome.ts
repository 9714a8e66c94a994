import { useEffect, useState } from "react";
import { explain } from "@/lib/browser/explain";
import type { StatedTests } from "@/lib/protocol/preregistration";
import type { ChosenFiles } from "./chosen-files";
import { optionsOf, type Settings } from "./settings";

export interface FileRequest {
  chosen: ChosenFiles;
  settings: Settings;
  /** Given where the tests are wanted. Null is those that the design suggests. */
  tests?: StatedTests | null;
}

const TYPING_PAUSE_MS = 250;

/**
 * The latest outcome, and the request that it answers. A new request ends the thread of the one before. If it cannot
 * start, the outcome has its error and whatever is `kept` of the last.
 */
export function useOutcome<Outcome extends { error?: string }>(
  request: FileRequest | null,
  kept: keyof Outcome,
): (Partial<Outcome> & { request: FileRequest }) | null {
  const [outcome, setOutcome] = useState<(Partial<Outcome> & { request: FileRequest }) | null>(null);
  useEffect(() => {
    if (!request) return;
    const { chosen, settings, tests } = request;
    let worker: Worker | undefined;
    const fail = (error: string) =>
      setOutcome((last) => ({
        ...({ error, [kept]: last?.request.chosen === chosen ? last[kept] : undefined } as Partial<Outcome>),
        request,
      }));
    const timer = setTimeout(() => {
      try {
        const options = optionsOf(settings);
        worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
        worker.onmessage = ({ data }: MessageEvent<Outcome>) => setOutcome({ ...data, request });
        worker.onerror = () => fail("The analysis could not be loaded. Check the connection, and reload the page.");
        worker.postMessage({ chosen, options, tests });
      } catch (failure) {
        fail(explain(failure));
      }
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [request, kept]);
  return outcome?.request.chosen === request?.chosen ? outcome : null;
}
