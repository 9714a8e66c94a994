import { readdirSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newResearcher } from "../support/accounts";
import { client } from "../support/client";
import { listOperations } from "../support/operations";
import { startServer } from "../support/server";
import { finish, join, openStudy } from "../support/studies";

const SECRET_TITLE = "Not for strangers";
const RECRUITMENT_ID = "id-from-a-service";
const COMPLETION_CODE = "C0DE-TO-BE-PAID";

let server: Awaited<ReturnType<typeof startServer>>;
let callers: Record<string, { api: ReturnType<typeof client>; cookie?: string }>;
let values: Record<string, string>;
let operations: { method: string; path: string; access: string }[];

beforeAll(async () => {
  server = await startServer();
  const [viewer, otherEditor] = [await newResearcher(server), await newResearcher(server)];
  await openStudy({ admin: otherEditor.api });
  const address = `https://example.org/?cc=${COMPLETION_CODE}`;
  const recruitment = { completionCode: COMPLETION_CODE, returnUrl: address };
  const study = await openStudy(server, { recruitment });
  await server.admin.patch(study.path, { title: SECRET_TITLE });
  await server.admin.put(`${study.path}/members`, { email: viewer.email, role: "viewer" });
  const participant = await join(server, study, { externalId: RECRUITMENT_ID });
  const { completionCode } = await finish(participant);
  callers = { stranger: { api: client(server.url) }, participant, otherEditor, viewer };
  values = {
    id: study.id,
    slug: study.slug,
    participant: participant.participant,
    index: "0",
    page: "api",
    completionCode,
  };
  operations = await listOperations(server);
});
afterAll(() => server.stop());

const fill = (path) => path.replace(/[{[](\w+)[}\]]/g, (_, name) => values[name] ?? "x");
const filesUnder = (folder, name) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => `/${file}`)
    .filter((file) => file.endsWith(`/${name}`))
    .map((file) => file.slice(0, -name.length - 1));

// Stated here from the addresses, apart from the routes' own declarations, so that a wrong declaration fails.
function intendedAccess({ method, path }) {
  if (/^\/(health|join|sign-in|account-links|protocol\.schema\.json|openapi\.json)/.test(path)) return "public";
  if (/^\/session\b/.test(path)) return "participant";
  if (/^\/(people|events)/.test(path)) return "owner";
  if (!path.startsWith("/studies/{id}")) return "researcher";
  if (/pay|invitations|events/.test(path)) return "editor";
  return method === "GET" || /\/(copy|rehearsal|preview\/clearance|bundle\.zip)$/.test(path) ? "viewer" : "editor";
}

const REFUSALS = {
  stranger: { participant: 401, researcher: 401, owner: 401, viewer: 401, editor: 401 },
  participant: { researcher: 401, owner: 401, viewer: 401, editor: 401 },
  otherEditor: { participant: 401, owner: 403, viewer: 404, editor: 404 },
  viewer: { participant: 401, owner: 403, editor: 403 },
};

test("every route declares the access that its address implies", () => {
  expect(operations.filter((operation) => operation.access !== intendedAccess(operation))).toEqual([]);
});

test.each(Object.keys(REFUSALS))("on every route, a %s gets only what is theirs", async (who) => {
  for (const operation of operations.filter(({ path }) => path !== "/sign-out" && path !== "/session/withdraw")) {
    const { method, path } = operation;
    const { status, bytes } = await callers[who].api.call(method, fill(path), method === "GET" ? undefined : {});
    const refusal = REFUSALS[who][intendedAccess(operation)];
    if (refusal) expect(status, `${method} ${path}`).toBe(refusal);
    else expect([401, 403, 500], `${method} ${path}`).not.toContain(status);
    expect(String(bytes), `${method} ${path}`).not.toContain(RECRUITMENT_ID);
    if (who !== "participant") expect(String(bytes), `${method} ${path}`).not.toContain(COMPLETION_CODE);
    if (who !== "viewer") expect(String(bytes), `${method} ${path}`).not.toContain(SECRET_TITLE);
  }
});

test("every researcher's page turns a stranger away, and shows a study to its members alone", async () => {
  const pages = filesUnder("app", "page.tsx").filter((path) => /^\/(admin|preview)/.test(path));
  expect(pages.length).toBeGreaterThan(10);
  for (const page of pages) {
    const open = async (cookie = "") => {
      const response = await fetch(server.url + fill(page), { headers: { cookie }, redirect: "manual" });
      return { status: response.status, location: response.headers.get("location"), text: await response.text() };
    };
    const [stranger, other, viewer] = [
      await open(),
      await open(callers.otherEditor.cookie),
      await open(callers.viewer.cookie),
    ];
    const { pathname, searchParams } = new URL(stranger.location, server.url);
    expect([stranger.status, pathname, searchParams.get("next") ?? "/admin"], page).toEqual([
      307,
      "/sign-in",
      new URL(server.url + fill(page)).pathname,
    ]);
    const forOwners = /^\/admin\/(people|log)/.test(page);
    expect([other.status, viewer.status], page).toEqual([
      forOwners || page.includes("[id]") ? 404 : 200,
      forOwners ? 404 : 200,
    ]);
    for (const secret of [SECRET_TITLE, values.completionCode])
      expect(stranger.text + other.text, page).not.toContain(secret);
    for (const secret of [RECRUITMENT_ID, COMPLETION_CODE]) expect(viewer.text, page).not.toContain(secret);
  }
});

test("pages come with a content security policy whose nonce their scripts carry", async () => {
  const response = await fetch(`${server.url}/sign-in`);
  const [, nonce] = /script-src 'self' 'nonce-([^']+)'/.exec(response.headers.get("content-security-policy"));
  const inlineScripts = (await response.text()).match(/<script(?![^>]* src=)[^>]*>/g);
  expect(inlineScripts.filter((tag) => !tag.includes(nonce))).toEqual([]);
});
