import { z } from "zod";
import { type Access, BYTES_TYPE, JSON_TYPE, type RouteSpec } from "@/lib/api/declaration";
import { ROUTES } from "@/lib/api/routes";
import type { AnswerSchemas } from "./answers";
import type { JsonSchema } from "./type-schemas";

export const WHO: Record<Access, string> = {
  public: "Needs no credentials.",
  participant: "Needs the token that joining gave.",
  researcher: "For any researcher.",
  owner: "For owners.",
  viewer: "For the study's viewers and editors.",
  editor: "For the study's editors.",
};

const REFUSALS = {
  400: "Bad input.",
  401: "The credentials are missing or no longer valid.",
  403: "The caller may not do this.",
  404: "There is no such thing, or the caller may not see it.",
  413: "The body is over a limit.",
  503: "The server is starting, or its database is down.",
  default: "Any other refusal, such as a conflict (409) or a rate limit (429). Its code says which.",
};

const EMPTY: JsonSchema = { type: "object", additionalProperties: false };

const asJson = (schema: JsonSchema): object => ({ [JSON_TYPE]: { schema } });

function inputSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}

function answerContent(route: string, { answer }: RouteSpec, { byRoute }: AnswerSchemas): object {
  if (answer.kind === "file") return Object.fromEntries(answer.mediaTypes.map((type) => [type.split(";")[0], {}]));
  const schema = answer.kind === "empty" ? EMPTY : byRoute.get(route);
  if (!schema) throw new Error(`The type of the answer of ${route} was not found.`);
  return asJson(schema);
}

function refusalsOf(path: string, { access, query, body, takesFile }: RouteSpec): object {
  const hasBody = Boolean(body || takesFile);
  const applies: Record<keyof typeof REFUSALS, boolean> = {
    400: hasBody || query !== undefined,
    401: access !== "public",
    403: access === "owner" || access === "editor",
    404: path.includes("{"),
    413: hasBody,
    503: true,
    default: true,
  };
  const statuses = Object.entries(applies).flatMap(([status, isSo]) => (isSo ? [status] : []));
  return Object.fromEntries(statuses.map((status) => [status, { $ref: `#/components/responses/${status}` }]));
}

function operation(path: string, spec: RouteSpec, content: object): object {
  const { summary, access, body, takesFile, query, status = 200, unfinishedStatus } = spec;
  const { properties = {}, required = [] } = query ? inputSchema(query) : {};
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
    ...(body && { requestBody: { required: true, content: asJson(inputSchema(body)) } }),
    ...(takesFile && { requestBody: { required: true, content: { [BYTES_TYPE]: {} } } }),
    responses: {
      [status]: { description: "Success.", content },
      ...(unfinishedStatus && { [unfinishedStatus]: { description: "The work goes on.", content } }),
      ...refusalsOf(path, spec),
    },
  };
}

/** Without `servers`, which a running server adds. */
export function openApiDocument(answers: AnswerSchemas): object {
  const paths: Record<string, object> = {};
  for (const [route, spec] of Object.entries<RouteSpec>(ROUTES)) {
    const [method = "", path = ""] = route.split(" ");
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: operation(path, spec, answerContent(route, spec, answers)),
    };
  }
  const bearer = { type: "http", scheme: "bearer" };
  const content = asJson(answers.refusal);
  return {
    openapi: "3.1.0",
    info: { title: "Ghostlap", version: "1" },
    paths,
    components: {
      securitySchemes: { researcher: bearer, participant: bearer },
      responses: Object.fromEntries(
        Object.entries(REFUSALS).map(([status, description]) => [status, { description, content }]),
      ),
      schemas: answers.components,
    },
  };
}
