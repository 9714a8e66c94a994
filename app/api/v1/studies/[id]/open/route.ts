import { z } from "zod";
import { stageSchema } from "@/lib/protocol/stage";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { startOpening, waitUntilOpen } from "@/lib/server/studies/open";

const body = z.strictObject({
  stage: stageSchema,
  waitSeconds: z
    .number()
    .min(0)
    .max(50)
    .default(25)
    .describe("If baking takes longer, the answer is 202 and it goes on."),
});

export const POST = studyRoute({ summary: "Open a study", access: "editor", body }, async ({ study, body, note }) => {
  note(body.stage);
  const opening = await startOpening(study, body.stage);
  return (await waitUntilOpen(study, body.waitSeconds, opening))
    ? { status: "open" }
    : Response.json({ status: "opening" }, { status: 202 });
});
