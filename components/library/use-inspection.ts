import { useEffect, useRef, useState } from "react";
import { SimulationWorker } from "@/lib/browser/simulation";
import type { Inspection, InspectRequest } from "@/lib/replication/traces/library/inspect";

const UNREAD: Inspection = {
  kind: "trace",
  hasReplica: false,
  header: [],
  preview: { header: [], rows: [], meanings: [] },
  meanings: [],
  cars: [],
  laps: [],
  needsCorrections: false,
  path: [],
  summary: null,
  error: null,
};

/** Reads a file in a worker whenever the request changes. While `pending`, the inspection is of an earlier one. */
export function useInspection({ file, ...rest }: InspectRequest): Inspection & { pending: boolean } {
  const [worker] = useState(() => new SimulationWorker());
  useEffect(() => () => worker.stop(), [worker]);
  const wanted = JSON.stringify(rest);
  const [last, setLast] = useState({ of: "", file, inspection: UNREAD });
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let stale = false;
    queue.current = queue.current.then(async () => {
      if (stale) return;
      const inspection = await worker
        .run("inspectFile", { ...JSON.parse(wanted), file })
        .catch((failure: Error) => ({ ...UNREAD, error: failure.message }));
      if (inspection && !stale) setLast({ of: wanted, file, inspection });
    });
    return () => {
      stale = true;
    };
  }, [worker, file, wanted]);
  return { ...last.inspection, pending: last.of !== wanted || last.file !== file };
}
