import { z } from "zod";
import { line } from "@/lib/protocol/fields";
import { uploadSchema } from "@/lib/replication/traces/library/uploads";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { changeUpload, removeUpload } from "@/lib/server/uploads";

const body = z.strictObject({ name: line(200).optional(), settings: uploadSchema.shape.settings.optional() });

export const PATCH = researcherRoute(
  { summary: "Edit a library entry", access: "researcher", body, answer: uploadSchema },
  async ({ researcher, param, body, note }) => {
    const upload = await changeUpload(researcher, param("id"), body);
    note(upload.name);
    return upload;
  },
);

export const DELETE = researcherRoute(
  { summary: "Remove a library entry", access: "researcher" },
  async ({ researcher, param, note }) => {
    note((await removeUpload(researcher, param("id"))).name);
  },
);
