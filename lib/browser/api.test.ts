import { createServer } from "node:http";
import { afterEach, expect, test, vi } from "vitest";
import { api, apiUrl, whenSignedOut } from "./api";
import { explain } from "./explain";
import { isRefusal } from "./retry";

const realFetch = fetch;
let server = null;

/** A page's addresses are relative, so they are pointed at a server that gives these answers in turn. */
async function serve(...answers) {
  const bodies = [];
  server = createServer(async (request, response) => {
    bodies.push(Buffer.concat(await request.toArray()).toString());
    answers.shift()(response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  vi.stubGlobal("fetch", (path, options) => realFetch(`http://127.0.0.1:${server.address().port}${path}`, options));
  return bodies;
}
const json = (status, body) => (response) => response.writeHead(status).end(JSON.stringify(body));
const signedOut = json(401, { error: { code: "unauthorised", message: "Send `Authorization: Bearer`." } });
const failureOf = (options) => api("GET /studies", options).catch((failure) => failure);

afterEach(() => {
  vi.unstubAllGlobals();
  server?.closeAllConnections();
  server?.close();
});

test.each([
  ["no answer", (response) => response.destroy(), /^The server cannot be reached/],
  ["half an answer", (response) => response.write("{", () => response.destroy()), /^The server cannot be reached/],
  ["a proxy's page", (response) => response.writeHead(404).end("<html>"), /^The server is not answering properly/],
])("%s has plain words, and is no refusal", async (_, answer, words) => {
  await serve(answer);
  const failure = await failureOf();
  expect(explain(failure)).toMatch(words);
  expect(isRefusal(failure)).toBe(false);
});

test("a refusal names its fields by their labels", async () => {
  const faults = [{ path: "slug", message: "must not be empty" }];
  await serve(json(400, { error: { code: "bad-input", message: "slug: Too small", faults } }));
  const failure = await failureOf();
  expect(explain(failure, () => "Link name")).toBe("Link name: must not be empty.");
  expect(isRefusal(failure)).toBe(true);
});

test("a researcher's request waits for a new sign-in and is sent again, and a participant's does not", async () => {
  const bodies = await serve(signedOut, json(200, { revision: 2 }), signedOut, signedOut);
  const signIns = [true, false];
  const stop = whenSignedOut(async () => signIns.shift());
  expect(await api("POST /studies", { body: { title: "Mine" } })).toEqual({ revision: 2 });
  expect(bodies).toEqual(['{"title":"Mine"}', '{"title":"Mine"}']);
  expect(isRefusal(await failureOf({ token: "a participant's" }))).toBe(true);
  expect(signIns).toEqual([false]);
  expect(explain(await failureOf())).toMatch(/^Your sign-in has ended/);
  stop();
});

test("what a caller puts in an address stays text, and what is undefined is left out", () => {
  const url = apiUrl("GET /studies/{id}/tables/{file}", {
    params: { id: "a/b", file: "what?#.csv" },
    query: { answer: "yes & no", version: 2, split: undefined },
  });
  expect(url).toBe("/api/v1/studies/a%2Fb/tables/what%3F%23.csv?answer=yes+%26+no&version=2");
});
