import { disclosureFields, EVERY_DETAIL } from "@/lib/results/disclosure";
import { disclosedColumns, EXPORT_TABLES, type ExportName } from "@/lib/results/export-tables";
import { csvLine } from "@/lib/tables/write-csv";
import type { ExportRequest } from "../compute/export-page";
import { CSV_TYPE, download } from "../http/download";
import { studyRoute } from "../http/researcher-route";
import type { Route } from "../http/route";
import { readPage, selectionSchema } from "../results/read";
import { exclusionsOf } from "../results/results";
import { type Snapshot, takeSnapshot } from "../results/snapshot";
import { runtime } from "../runtime";
import type { StudyRole } from "../studies/access";
import { describeDisclosure, withholding } from "./disclosure";

const query = selectionSchema.extend(disclosureFields(EVERY_DETAIL));

async function* csvPages(
  { everyPage }: Snapshot,
  request: Omit<ExportRequest, "page">,
): AsyncGenerator<string | Uint8Array> {
  yield csvLine(request.columns ?? []);
  for (const { ids } of everyPage)
    yield await runtime().compute("exportPage", { ...request, page: await readPage(ids) });
}

export function exportRoute(name: ExportName, access: StudyRole): Route {
  const spec = { summary: `Export ${name}.csv`, access, query, answer: "text/csv", audit: true };
  return studyRoute(spec, async ({ study, query, note }) => {
    note(query.stage + describeDisclosure(query));
    const snapshot = await takeSnapshot(study.id, query);
    const { selected: versions, others } = snapshot;
    const columns = disclosedColumns(EXPORT_TABLES[name](versions).columns, query);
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
