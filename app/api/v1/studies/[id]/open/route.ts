import { z } from "zod";
import { stageSchema } from "@/lib/protocol/stage";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { startOpening, waitUntilOpen } from "@/lib/server/studies/open";

const body = z.strictObject({
  stage: stageSchema,
  pool: z
    .boolean()
    .default(false)
    .describe("Pools the stage's earlier sessions with this version, even if its scales differ."),
  waitSeconds: z
    .number()
    .min(0)
    .max(50)
    .default(25)
    .describe("If baking takes longer, the answer is 202 and it goes on."),
});

export const POST = studyRoute(
  { summary: "Open a study", access: "editor", body },
  async ({ study, body, note, researcher }) => {
    note(body.stage);
    const opening = await startOpening(study, body.stage, body.pool ? researcher.label : undefined);
    const { warning } = opening;
    return (await waitUntilOpen(study, body.waitSeconds, opening))
      ? { status: "open", warning }
      : Response.json({ status: "opening", warning }, { status: 202 });
  },
);
