import { fileAnswer, JSON_TYPE, jsonAnswer, type RouteTable } from "./declaration";

export const SERVICE_ROUTES = {
  "GET /health": {
    summary: "Check that the app and its database can serve",
    access: "public",
    answer: jsonAnswer<{ status: "ok" }>(),
  },
  "GET /openapi.json": { summary: "Describe this API", access: "public", answer: fileAnswer(JSON_TYPE) },
  "GET /protocol.schema.json": {
    summary: "Read the JSON Schema of a protocol file",
    access: "public",
    answer: fileAnswer(JSON_TYPE),
  },
} satisfies RouteTable;
