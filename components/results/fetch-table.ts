import { apiBlob } from "@/lib/browser/api";
import type { FetchTable } from "./parts";
import type { ResultsPageProps } from "./study-page";

/** Undefined where the page holds every rater already. */
export function wholeTables({ studyId, results, version, raterPaging }: ResultsPageProps): FetchTable | undefined {
  if (!raterPaging || raterPaging.pages === 1) return undefined;
  const query = { stage: results.stage, version, ...results.filter };
  return (name, format) =>
    apiBlob("GET /studies/{id}/tables/{file}", { params: { id: studyId, file: `${name}.${format}` }, query });
}
