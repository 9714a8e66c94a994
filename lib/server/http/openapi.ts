import { z } from "zod";
import type { Access, Route } from "./route";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const WHO: Record<Access, string> = {
  public: "Needs no credentials.",
  participant: "Needs the token that joining gave.",
  researcher: "For any researcher.",
  owner: "For owners.",
  viewer: "For the study's viewers and editors.",
  editor: "For the study's editors.",
};

const errorSchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    faults: z
      .array(z.object({ path: z.string(), message: z.string() }))
      .optional()
      .describe("For bad input, the first faulty fields by dotted path, in plain words."),
    place: z.string().optional().describe("What those paths lie in, such as a line of a file."),
  }),
});

function jsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

function content(schema: z.ZodType | string, io: "input" | "output"): object {
  return typeof schema === "string" ? { [schema]: {} } : { "application/json": { schema: jsonSchema(schema, io) } };
}

function operation(path: string, { spec }: Route): object {
  const { summary, access, body, documentedBody = body, query, answer = z.looseObject({}), status = 200 } = spec;
  const { properties = {}, required = [] } = query ? jsonSchema(query, "input") : {};
  const isResearcher = access !== "public" && access !== "participant";
  return {
    summary,
    description: WHO[access],
    "x-access": access,
    tags: [isResearcher ? "researchers" : access],
    security: isResearcher ? [{ researcher: [] }] : access === "participant" ? [{ participant: [] }] : [],
    parameters: [
      ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    ...(documentedBody && { requestBody: { required: true, content: content(documentedBody, "input") } }),
    responses: {
      [status]: { description: "Success.", content: content(answer, "output") },
      default: { $ref: "#/components/responses/refusal" },
    },
  };
}

/** `modules` holds what each route file exports, by its path from app/api/v1. */
export function openApiDocument(modules: Record<string, Record<string, Partial<Route>>>, serverUrl: string): object {
  const paths = Object.entries(modules).flatMap(([file, handlers]) => {
    const path = file.replace(/^\.+|\/route\.ts$/g, "").replace(/\[(\w+)\]/g, "{$1}");
    const declared = Object.entries(handlers).filter((entry): entry is [string, Route] => entry[1].spec !== undefined);
    const operations = declared.map(([method, route]) => [method.toLowerCase(), operation(path, route)]);
    return operations.length === 0 ? [] : [[path, Object.fromEntries(operations)]];
  });
  const bearer = { type: "http", scheme: "bearer" };
  return {
    openapi: "3.1.0",
    info: { title: "Ghostlap", version: "1" },
    servers: [{ url: serverUrl }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { researcher: bearer, participant: bearer },
      responses: { refusal: { description: "A refusal, with its cause.", content: content(errorSchema, "output") } },
    },
  };
}
