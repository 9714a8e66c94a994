import { z } from "zod";
import { line } from "@/lib/protocol/fields";
import { type Upload, type UploadPage, uploadKindSchema, uploadSchema } from "@/lib/replication/traces/library/uploads";
import { BYTES_TYPE, EMPTY_ANSWER, fileAnswer, jsonAnswer, type RouteTable } from "./declaration";
import { pageSchema } from "./paging";

export const LIBRARY_ROUTES = {
  "GET /assets/{hash}": {
    summary: "Download an uploaded file",
    access: "researcher",
    query: z.object({ name: z.string().max(255).optional().describe("What the browser saves it as.") }),
    answer: fileAnswer(BYTES_TYPE),
  },
  "GET /uploads": {
    summary: "List the library",
    access: "researcher",
    query: z.object({ kind: uploadKindSchema.optional(), page: pageSchema }),
    answer: jsonAnswer<UploadPage>(),
  },
  "POST /uploads": {
    summary: "Add a file to the library",
    access: "researcher",
    query: z.object({
      kind: uploadKindSchema,
      name: line(200),
      settings: z.string().default("{}").describe("As JSON, how to read the file, which is the request's body."),
    }),
    answer: jsonAnswer<Upload>(),
    takesFile: true,
    status: 201,
  },
  "PATCH /uploads/{id}": {
    summary: "Edit a library entry",
    access: "researcher",
    body: z.strictObject({ name: line(200).optional(), settings: uploadSchema.shape.settings.optional() }),
    answer: jsonAnswer<Upload>(),
  },
  "DELETE /uploads/{id}": { summary: "Remove a library entry", access: "researcher", answer: EMPTY_ANSWER },
} satisfies RouteTable;
