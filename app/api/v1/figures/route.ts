import { FIGURE_MEDIA_TYPES, RESULT_ROUTES } from "@/lib/api/results";
import { download } from "@/lib/server/http/download";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { runtime } from "@/lib/server/runtime";

export const POST = researcherRoute(RESULT_ROUTES["POST /figures"], async ({ body, researcher }) => {
  const file = await runtime().compute("figureFile", body, { lane: "figures", owner: researcher.label });
  return download(`figure.${body.format}`, FIGURE_MEDIA_TYPES[body.format], file);
});
