import type { Access, RouteSpec } from "@/lib/api/declaration";
import { ROUTES } from "@/lib/api/routes";
import { groupBy } from "@/lib/arrays";
import { WHO } from "../openapi/document";
import { fieldList, fieldsOf, jsonSchemaOf } from "./fields";
import { code, sentence } from "./markdown";

type Route = [name: string, spec: RouteSpec];

const HEADINGS: Record<Access, string> = {
  public: "Without credentials",
  participant: "A participant's session",
  researcher: "Any researcher",
  viewer: "Reading a study",
  editor: "Editing a study",
  owner: "Owners",
};

function routeSection(route: Route, all: readonly Route[]): string[] {
  const [name, { summary, query, body, takesFile, status, unfinishedStatus }] = route;
  const first = all.find(([, other]) => query && other.query === query);
  const sharedQuery = first !== route && first?.[0];
  const remarks = [
    sentence(summary),
    status && `It answers ${status}.`,
    unfinishedStatus && `It answers ${unfinishedStatus} if the work goes on.`,
    sharedQuery && `It takes the same query as ${code(sharedQuery)}.`,
  ];
  return [
    `### ${code(name)}`,
    remarks.filter(Boolean).join(" "),
    ...(query && !sharedQuery ? ["In the query:", fieldList(fieldsOf(jsonSchemaOf(query, "output")))] : []),
    ...(takesFile ? ["The body is the file itself."] : []),
    ...(body ? ["In the body:", fieldList(fieldsOf(jsonSchemaOf(body)))] : []),
  ];
}

export function routesPage(): string[] {
  const byAccess = groupBy(Object.entries<RouteSpec>(ROUTES), ([, { access }]) => access);
  const groups = (Object.keys(HEADINGS) as Access[]).map((access) => ({ access, routes: byAccess.get(access) ?? [] }));
  const all = groups.flatMap(({ routes }) => routes);
  return [
    "# Routes",
    "Every route is under `/api/v1`, and they are grouped here by who may call them. [The HTTP API](api.md) explains tokens and errors. `GET /openapi.json` also gives the fields inside each object, and those of every answer.",
    ...groups.flatMap(({ access, routes }) => [
      `## ${HEADINGS[access]}`,
      WHO[access],
      ...routes.flatMap((route) => routeSection(route, all)),
    ]),
  ];
}
