import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROUTES } from "@/lib/api/routes";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { bendTable } from "@/lib/replication/traces/testing/files";
import { newResearcher, PASSWORD } from "../support/accounts";
import { adaptiveProtocol } from "../support/adaptive";
import { ELIGIBILITY } from "../support/clearance";
import { client } from "../support/client";
import { checkDeclared, succeededRoutes } from "../support/declared-answers";
import { listOperations } from "../support/operations";
import { ONE_STEP, SMOOTHER } from "../support/plugins";
import { startServer } from "../support/server";
import { answer, drivenAnswer, drivingProtocol, finish, join, openStudy, shortProtocol } from "../support/studies";

// The tests' client holds every answer against the document, so these have only to call each route.

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer({ args: ["--plugin", SMOOTHER] });
});
afterAll(() => server.stop());

test("each route file serves the declarations of its own address, and none is left over", async () => {
  const files = import.meta.glob(["../../app/api/v1/**/route.ts", "!**/*unknown*/**"], { eager: true });
  const served = Object.entries(files).flatMap(([file, handlers]) => {
    const path = file.replace(/^.*\/v1|\/route\.ts$/g, "").replace(/\[(\w+)\]/g, "{$1}");
    return Object.entries(handlers).map(([method, { spec }]) => [`${method} ${path}`, spec.summary]);
  });
  const documented = (await listOperations(server)).map(({ method, path, summary }) => [`${method} ${path}`, summary]);
  expect(Object.fromEntries(served)).toEqual(Object.fromEntries(documented));
});

test("the document is valid OpenAPI, and every operation has its answer and its errors", async () => {
  const document = await server.admin.get("/openapi.json");
  expect(document.servers).toEqual([{ url: `${server.url}/api/v1` }]);
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  const withoutSchema = [];
  for (const { method, path, access, requestBody, responses } of await listOperations(server)) {
    const route = `${method} ${path}`;
    const statuses = Object.keys(responses);
    const due = ["default", ...(access === "public" ? [] : ["401"]), ...(requestBody ? ["400", "413"] : [])];
    expect(statuses, route).toEqual(expect.arrayContaining(due));
    const { content } = responses[statuses.find((status) => status.startsWith("2"))];
    expect(Object.keys(content), route).not.toEqual([]);
    if (content["application/json"] && !content["application/json"].schema) withoutSchema.push(path);
  }
  // Other standards give the shape of these two.
  expect(withoutSchema).toEqual(["/openapi.json", "/protocol.schema.json"]);
});

test("an answer that departs from the document is noticed, however deep the fault", async () => {
  const study = await openStudy(server);
  await finish(await join(server, study));
  const path = `${study.path}/results`;
  const real = await server.admin.call("GET", path);
  const checkWith = (change) => () => {
    const body = structuredClone(real.body);
    change(body.scales.accuracy.stimuli["spatial 1"]);
    checkDeclared("GET", path, { ...real, body });
  };
  expect(checkWith((stimulus) => Object.assign(stimulus, { ratings: "1" }))).toThrow("must be number");
  expect(checkWith((stimulus) => Object.assign(stimulus, { extra: 1 }))).toThrow("additional properties");
  expect(checkWith((stimulus) => delete stimulus.family)).toThrow("required property");
  expect(() => checkDeclared("GET", path, { ...real, status: 201 })).toThrow("no such answer");
  expect(() => checkDeclared("GET", path, { ...real, status: 404 })).toThrow("required property 'error'");
});

test.each(PRESET_NAMES)(
  "the protocol, a session and a run of the %s preset are as the document says",
  async (preset) => {
    const whole = presetProtocol(preset);
    const last = whole.conditions.at(-1);
    const conditions = [{ ...last, family: null, level: null, clips: [{ ...last.clips[0], seconds: 1 }] }];
    const { id } = await server.admin.post("/studies", { title: preset, slug: preset, preset });
    expect((await server.admin.get(`/studies/${id}`)).protocol).toEqual(whole);
    await server.admin.get(`/studies/${id}/preview`);
    const study = await openStudy(server, { protocol: shortProtocol({ conditions, view: whole.view }) });
    const session = `${study.path}/sessions/${(await join(server, study)).participant}`;
    await server.admin.get(session);
    expect((await server.admin.get(`${session}/runs/0`)).cars).not.toEqual([]);
  },
);

async function useAccounts() {
  const { admin } = server;
  await newResearcher(server, "owner");
  const { email, api } = await newResearcher(server);
  const token = await api.post("/tokens", { name: "script" });
  await api.get("/tokens");
  await api.delete(`/tokens/${token.id}`);
  await client(server.url).post("/sign-in", { email, password: PASSWORD });
  await api.put("/password", { current: PASSWORD, password: `${PASSWORD}!` });
  await (await newResearcher(server)).api.post("/sign-out");
  const person = `/people/${(await admin.get("/people")).people.find((each) => each.email === email).id}`;
  await admin.post(`${person}/reset-link`);
  await admin.delete(`/people/links/${(await admin.get("/people/links")).links[0].id}`);
  await admin.patch(person, { role: "owner" });
  await admin.delete(person);
}

async function useLibrary() {
  const { admin } = server;
  const { id, asset } = await admin.post("/uploads?kind=trace&name=lap", bendTable());
  await admin.patch(`/uploads/${id}`, { name: "Out lap" });
  for (const path of ["/uploads", `/assets/${asset}`]) await admin.get(path);
  await admin.delete(`/uploads/${id}`);
}

async function takePart(study) {
  const stranger = client(server.url);
  const { api, participant, ...session } = await join(server, study, { externalId: "first" });
  const size = { width: 960, height: 540, pixelRatio: 1 };
  const device = { passed: true, webgl: true, ...size, frameRate: 60, quality: "low", touch: false, browser: "Any" };
  await api.put("/session/device", device);
  await api.put("/session/questionnaires/before", { answers: { job: "Driver" } });
  await api.get("/session/clips/0");
  await finish({ api, ...session }, ({ index }) => answer(index + 2));
  await api.get("/session");
  await finish(await join(server, study), ({ index }) => answer(6 - 3 * index));
  await stranger.post(`/join/${study.slug}/prospect`, { externalId: "first" });
  await (await join(server, study)).api.post("/session/withdraw");
  await join(server, study, { externalId: "leaver" });
  await stranger.post(`/join/${study.slug}/withdraw`, { externalId: "leaver" });
  return participant;
}

async function useOtherDesigns() {
  const adaptive = adaptiveProtocol("detection", { procedure: "up-down", trials: 4 }, { spatial: [1, 4] });
  const study = await openStudy(server, { protocol: { ...adaptive, eligibility: ELIGIBILITY } });
  const given = { step: "eligibility", answers: { drives: "No" } };
  await (await join(server, study)).api.put("/session/clearance", given);
  await server.admin.post(`${study.path}/preview/clearance`, { given: [given] });
  await server.admin.get(`${study.path}/thresholds.csv`);

  const driving = await openStudy(server, {
    protocol: drivingProtocol({ practice: [{ scenario: "driving", seconds: 1 }] }),
  });
  await (await join(server, driving)).api.post("/session/failed-practice");
  const driver = await join(server, driving);
  await driver.api.put("/session/trials/0", drivenAnswer(driver.trials[0]));
  await server.admin.get(`${driving.path}/sessions/${driver.participant}/drives/0`);
  const modelled = await openStudy(server, { protocol: shortProtocol({}, [1, 2, 3, 4, 5]) });
  for (const first of [1, 3]) await finish(await join(server, modelled), ({ index }) => answer(first + index));
  await server.admin.get(`${modelled.path}/model.json`);
}

test("a real server's success on every route is as the document says", async () => {
  const { admin } = server;
  await useAccounts();
  await useLibrary();
  await useOtherDesigns();
  const questionnaires = { before: [{ kind: "text", id: "job", label: "Your job" }] };
  const study = await openStudy(server, { protocol: shortProtocol({ questionnaires }) });
  const { path } = study;
  const participant = await takePart(study);
  await admin.put(`${path}/members`, { email: (await newResearcher(server)).email, role: "viewer" });
  await admin.post(`${path}/invitations`, { count: 1 });
  await admin.patch(path, { analysis: { exclude: ["correlation"] } });
  await admin.patch(`${path}/sessions/${participant}`, { payment: { status: "paid" } });
  await admin.post(`${path}/simulated-sessions`, { participants: 2 });

  const { tables } = await admin.get(`${path}/tables`);
  const { clips } = await admin.get(`${path}/clips`);
  const values = { id: study.id, participant, index: 0, hash: clips[0].hash, file: `${tables[0].name}.xlsx` };
  for (const route of Object.keys(ROUTES).filter((name) => name.startsWith("GET ") && !succeededRoutes.has(name))) {
    await admin.get(route.slice("GET ".length).replace(/\{(\w+)\}/g, (_, name) => values[name]));
  }
  await admin.get(`${path}/results?split=version`);

  await admin.post(`${path}/bundle.zip?figures=false`, { figures: [] });
  const panels = [{ x: { label: "x" }, y: { label: "y" }, series: [] }];
  await admin.post("/figures", { chart: { name: "empty", title: "Empty", panels }, format: "pdf" });
  await admin.post("/protocols/import", await admin.get(`${path}/protocol.json`));
  await admin.delete(`${path}/simulated-sessions`);
  await admin.delete(`${path}/sessions/${participant}`);
  await admin.post(`${path}/discard-edits`, {});
  await admin.post(`${path}/copy`, { title: "A copy", slug: "a-copy" });
  await admin.post(`${path}/close`);
  await admin.delete(path, { confirm: study.slug });

  const slow = await admin.post("/studies", { title: "Slow to open", slug: "slow", preset: "blenders" });
  expect((await admin.call("POST", `/studies/${slow.id}/open`, { stage: "pilot", waitSeconds: 0 })).status).toBe(202);
  await admin.get(`/studies/${slow.id}`);
  await admin.post(`/studies/${slow.id}/cancel-opening`);
  await admin.get("/events");
  await admin.get("/plugins");
  await admin.post("/plugins/my-smoother/poses", ONE_STEP);

  expect([...succeededRoutes].sort()).toEqual(Object.keys(ROUTES).sort());
});
