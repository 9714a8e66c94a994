import { setTimeout as sleep } from "node:timers/promises";
import { newResearcher } from "@/tests/support/accounts";
import { draftStudy, largeProtocol } from "@/tests/support/heavy";
import { runSql } from "@/tests/support/server";
import { answer, join } from "@/tests/support/studies";
import { download } from "./installation";
import { longestHoldDuring } from "./thread-holds";

const PAGES = ["", "/design", "/rehearse", "/recruit", "/sessions", "/settings"];
const RESULT_PAGES = [
  "",
  "/scores",
  "/tests",
  "/bandwidth",
  "/measures",
  "/feedback",
  "/raters",
  "/plan",
  "/publish",
].map((view) => `/results${view}`);
const FILES = ["ratings.csv", "participants.csv", "results", "lookup.json", "protocol.json", "bundle.zip"];

async function until(isMet: () => Promise<boolean>): Promise<void> {
  while (!(await isMet())) await sleep(100);
}

/** Baking 10,000 clips takes minutes, so once the first is stored, it is copied into every other slot. */
async function openWithCopiedClips(server, study, { conditions }): Promise<void> {
  await server.admin.post(`${study.path}/open`, { stage: "live", waitSeconds: 0 });
  await until(async () => (await server.admin.get(study.path)).baking?.done !== 0);
  await runSql(
    server.store.databaseUrl,
    `INSERT INTO "VersionClip" SELECT "versionId", c || '/' || k, "clipHash", seconds, recipe, measures, typical, run
     FROM "VersionClip" JOIN "Version" v ON v.id = "versionId", generate_series(0, $2::int - 1) c, generate_series(0, $3::int - 1) k
     WHERE v."studyId" = $1 AND slot = '0/0' ON CONFLICT DO NOTHING`,
    [study.id, conditions.length, conditions[0].clips.length],
  );
  await until(async () => (await server.admin.get(study.path)).status === "open");
}

type Watch = (name: string, work: () => Promise<unknown>) => Promise<unknown>;

/** Takes a study through its life, one step at a time. */
async function liveThrough(server, cookie: string, protocol, watch: Watch): Promise<void> {
  const fetchAll = async (paths: string[], base: string) => {
    for (const path of paths)
      await watch(`GET ${base.replace(study.id, "ID")}${path}`, () => download(server.url + base + path, cookie));
  };
  let study: Awaited<ReturnType<typeof draftStudy>>;
  await watch("create", async () => (study = await draftStudy(server, protocol)));
  const whole = (await server.admin.get(study.path)).protocol;
  await watch("save the draft", () => server.admin.patch(study.path, { protocol: whole }));
  await fetchAll(["", "/preview", "/preview/clips/0"], `/api/v1${study.path}`);
  await watch("copy", () => server.admin.post(`${study.path}/copy`, { title: "A copy", slug: `copy-${study.id}` }));
  await watch("import", () => server.admin.post("/protocols/import", whole));
  await watch("open, and follow the baking", () => openWithCopiedClips(server, study, protocol));
  await watch("GET /s/SLUG", () => download(`${server.url}/s/${study.slug}`, ""));
  let session: Awaited<ReturnType<typeof join>>;
  await watch("join", async () => (session = await join(server, study)));
  await watch("save trials", async () => {
    for (const { index } of session.trials.slice(0, 50))
      await session.api.put(`/session/trials/${index}`, answer(1 + (index % 7)));
  });
  await watch("change the analysis plan", () =>
    server.admin.patch(study.path, { analysis: { exclude: ["attention"] } }),
  );
  const ofSession = `/sessions/${session.participant}`;
  await fetchAll([...PAGES, ...RESULT_PAGES], `/admin${study.path}`);
  await watch("the pages of a session and a trial", async () => {
    for (const path of [ofSession, `${ofSession}/0`]) await download(`${server.url}/admin${study.path}${path}`, cookie);
  });
  await fetchAll(FILES, `/api/v1${study.path}/`);
  await watch("discard edits", () => server.admin.post(`${study.path}/discard-edits`, {}));
  await watch("fill the simulated stage", async () => {
    await server.admin.post(`${study.path}/simulated-sessions`, { participants: 1 });
    await until(async () => (await server.admin.get(`${study.path}/simulated-sessions`)).progress === null);
  });
}

/** A small study goes first, because a page's first request loads its code. Prints and gives each longest hold. */
export async function holdsInLargeStudy(server): Promise<number[]> {
  const { cookie } = await newResearcher(server, "owner");
  await liveThrough(server, cookie, largeProtocol(2, 2), (_name, work) => work());
  const holds: number[] = [];
  await liveThrough(server, cookie, largeProtocol(), async (name, work) => {
    holds.push(await longestHoldDuring(server, work));
    console.log(`${holds.at(-1).toFixed(0).padStart(6)} ms  ${name}`);
  });
  return holds;
}
