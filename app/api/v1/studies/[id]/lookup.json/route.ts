import { RESULT_ROUTES } from "@/lib/api/results";
import { chooseLookupOutcome, type LookupFile } from "@/lib/results/lookup";
import { download } from "@/lib/server/http/download";
import { holding } from "@/lib/server/http/json-response";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { briefResultsOf } from "@/lib/server/results/results";
import { takeSnapshot } from "@/lib/server/results/snapshot";
import { runtime } from "@/lib/server/runtime";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/lookup.json"], async ({ study, query, note }) => {
  note(query.stage);
  const snapshot = await takeSnapshot(study.id, query);
  const { overview: results } = await briefResultsOf(snapshot, query);
  const scale = chooseLookupOutcome(results, query.scale);
  const file = await runtime().compute("lookupJson", {
    title: study.title,
    results,
    versions: snapshot.versions,
    scale,
  });
  return holding<LookupFile>(
    download(`${study.slug}-${query.stage}-lookup-${scale.id}.json`, "application/json", file),
  );
});
