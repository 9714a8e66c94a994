import { RESULT_ROUTES } from "@/lib/api/results";
import { chooseScale } from "@/lib/results/lookup";
import type { RatingModelFile } from "@/lib/results/rating-model";
import { download } from "@/lib/server/http/download";
import { holding } from "@/lib/server/http/json-response";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { ratingModelOf } from "@/lib/server/results/rating-model";
import { briefResultsOf } from "@/lib/server/results/results";
import { takeSnapshot } from "@/lib/server/results/snapshot";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/model.json"], async ({ study, query, note }) => {
  note(query.stage);
  const snapshot = await takeSnapshot(study.id, query);
  const held = await briefResultsOf(snapshot, query);
  const scale = chooseScale(held.overview, query.scale);
  const model = await ratingModelOf(snapshot, held, scale, study.title);
  return holding<RatingModelFile>(
    download(`${study.slug}-${query.stage}-model-${scale.id}.json`, "application/json", JSON.stringify(model, null, 2)),
  );
});
