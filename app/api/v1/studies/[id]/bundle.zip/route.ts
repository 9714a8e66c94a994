import { RESULT_ROUTES } from "@/lib/api/results";
import { bundle } from "@/lib/server/exports/bundle";
import { studyRoute } from "@/lib/server/http/researcher-route";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/bundle.zip"], (input) => bundle(input, input.query));

export const POST = studyRoute(RESULT_ROUTES["POST /studies/{id}/bundle.zip"], (input) =>
  bundle(input, input.query, input.body),
);
