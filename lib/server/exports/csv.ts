import { CSV_TYPE } from "@/lib/api/declaration";
import { RESULT_ROUTES } from "@/lib/api/results";
import { EVERY_DETAIL } from "@/lib/results/disclosure";
import { EXPORTED_TRIAL_FIELDS, type ExportName } from "@/lib/results/export-tables";
import { csvLine } from "@/lib/tables/write-csv";
import type { ExportRequest } from "../compute/export-page";
import { download } from "../http/download";
import { studyRoute } from "../http/researcher-route";
import type { Route } from "../http/route";
import { readPage, throughPages } from "../results/pages";
import { exclusionsOf } from "../results/results";
import { type Snapshot, takeSnapshot } from "../results/snapshot";
import { runtime } from "../runtime";
import { describeDisclosure, withholding } from "./disclosure";

async function* csvPages(
  { everyPage }: Snapshot,
  request: Omit<ExportRequest, "page">,
): AsyncGenerator<string | Uint8Array> {
  yield csvLine(request.columns ?? []);
  yield* throughPages(everyPage, async ({ ids }) =>
    runtime().compute("exportPage", { ...request, page: await readPage(ids, EXPORTED_TRIAL_FIELDS[request.name]) }),
  );
}

export function exportRoute(name: ExportName): Route {
  return studyRoute(RESULT_ROUTES[`GET /studies/{id}/${name}.csv`], async ({ study, query, note }) => {
    note(query.stage + describeDisclosure(query, EVERY_DETAIL));
    const snapshot = await takeSnapshot(study.id, query);
    const { selected: versions, others } = snapshot;
    const columns = await runtime().compute("exportColumns", { name, versions, wanted: query });
    const request = {
      name,
      versions,
      analysed: snapshot.versions.map(({ number }) => number),
      otherVersions: others.numbers,
      byRule: await exclusionsOf(snapshot),
      ...(await withholding(snapshot, versions, columns, query)),
    };
    return download(`${study.slug}-${query.stage}-${name}.csv`, CSV_TYPE, csvPages(snapshot, request));
  });
}
