import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server";
import { shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test("an empty study is edited and copied, and runs only once it has a condition", async () => {
  const { admin } = server;
  const { id } = await admin.post("/studies", { title: "Empty", slug: "empty", preset: "empty" });
  const path = `/studies/${id}`;
  const { protocol } = await admin.get(path);
  expect(protocol).toMatchObject({ conditions: [], families: [], practice: [], benchmark: null });
  await admin.patch(path, { protocol: { ...protocol, repeats: 1 } });
  const copy = await admin.post(`${path}/copy`, { title: "Copy", slug: "empty-copy" });
  expect((await admin.get(`/studies/${copy.id}`)).protocol).toEqual({ ...protocol, repeats: 1 });

  for (const [method, route, body] of [
    ["POST", "/open", { stage: "pilot" }],
    ["POST", "/simulated-sessions", {}],
    ["GET", "/preview"],
    ["GET", "/protocol.json"],
  ]) {
    const { status, body: answer } = await admin.call(method, path + route, body);
    expect([status, answer.error?.message], route).toEqual([400, expect.stringContaining("no conditions yet")]);
  }
  expect(await admin.get(path)).toMatchObject({ status: "draft", versions: [] });

  await admin.patch(path, { protocol: { ...protocol, conditions: shortProtocol().conditions } });
  expect((await admin.call("PATCH", path, { protocol })).status).toBe(400);
  expect(await admin.post(`${path}/open`, { stage: "pilot" })).toMatchObject({ status: "open" });
});

test("a refusal lists its faulty fields in plain words, beside its code and message", async () => {
  const { body } = await server.admin.call("POST", "/studies", { title: "x".repeat(201), slug: "a", preset: "empty" });
  expect(body.error).toEqual({
    code: "bad-input",
    message: expect.stringMatching(/^title: /),
    faults: [{ path: "title", message: "must have at most 200 characters" }],
  });
  const file = await server.admin.call("POST", "/protocols/import?name=a.json", '{\n"conditions": 3}');
  expect(file.body.error).toMatchObject({
    place: "a.json, line 2",
    faults: [{ path: "conditions", message: "must be a list" }],
  });
});
