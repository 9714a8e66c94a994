import { z } from "zod";
import { chooseScale } from "@/lib/results/lookup";
import { download } from "@/lib/server/http/download";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { resultsOf, resultsQuerySchema } from "@/lib/server/results/results";
import { takeSnapshot } from "@/lib/server/results/snapshot";
import { runtime } from "@/lib/server/runtime";

const query = resultsQuerySchema.extend({
  scale: z.string().max(60).optional().describe("Left out, accuracy, or else the first."),
});

export const GET = studyRoute(
  { summary: "Export the lookup table for a game", access: "viewer", query, answer: "application/json", audit: true },
  async ({ study, query, note }) => {
    note(query.stage);
    const snapshot = await takeSnapshot(study.id, query);
    const { overview: results } = await resultsOf(snapshot, query);
    const scale = chooseScale(results, query.scale);
    const file = await runtime().compute("lookupJson", {
      title: study.title,
      results,
      versions: snapshot.versions,
      scale,
    });
    return download(`${study.slug}-${query.stage}-lookup-${scale.id}.json`, "application/json", file);
  },
);
