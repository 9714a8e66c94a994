import { unzipSync } from "fflate";
import { newResearcher } from "@/tests/support/accounts";
import { runSql } from "@/tests/support/server";
import { BASELINE_COMMAND, describeDifferences, differences, HOW_TO_COMPARE } from "../support/baseline";
import { childrenSeconds, peakMegabytes, processorSeconds } from "../support/process-use";
import { timed, verdict } from "../support/verdict";
import { download, type Installation, onEachDatabase } from "./support/installation";
import { copySessions, execute, openStudyToCopy, SESSIONS, setRules } from "./support/many-sessions";

// The first results and the data set of a large study, against the baseline on the very same database.
const GOALS = { results: { time: 1 / 5, memory: 1 / 2 }, bundle: { time: 1 / 4, memory: 1 / 2 } };
const MOST_MEMORY_FOR_RULES = 1.2;
const NEWLINE = 10;

/** The embedded database's time is the server's own. */
async function databaseSeconds({ postgres }: Installation): Promise<number> {
  if (!postgres) return 0;
  const [{ file }] = await runSql(postgres.url, "SELECT pg_read_file('postmaster.pid') AS file");
  const backends = await runSql(postgres.url, "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'");
  return backends.reduce((total, { pid }) => total + processorSeconds(pid), childrenSeconds(Number.parseInt(file, 10)));
}

function fileIn(zip: Uint8Array, ending: string): Buffer {
  const [bytes] = Object.values(unzipSync(zip, { filter: ({ name }) => name.endsWith(ending) }));
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Line by line. `found` may have more columns at the end. */
function hasSameRows(expected: Buffer, found: Buffer): boolean {
  if (expected.equals(found)) return true;
  let at = 0;
  for (let start = 0; start < expected.length; start = expected.indexOf(NEWLINE, start) + 1) {
    const end = expected.indexOf("\r\n", start);
    const after = at + end - start;
    if (after >= found.length || expected.compare(found, at, after, start, end) !== 0) return false;
    if (!",\r".includes(String.fromCharCode(found[after]))) return false;
    at = found.indexOf(NEWLINE, after) + 1;
  }
  return at === found.length;
}

function bundleDifferences(expected: Uint8Array, found: Uint8Array): string[] {
  const [before, after] = [expected, found].map((zip) => JSON.parse(fileIn(zip, "results.json").toString()));
  const files = ["ratings_data.csv", "continuous_data.csv", "participants_data.csv"];
  return [
    ...differences(before, after),
    ...files.filter((name) => !hasSameRows(fileIn(expected, name), fileIn(found, name))),
  ];
}

await onEachDatabase(40, async (installation) => {
  // The older build makes the data, since a newer one can open what it stored.
  const maker = await installation.start(BASELINE_COMMAND);
  const study = await openStudyToCopy(maker);
  await maker.stop();
  await execute(installation, `${copySessions(SESSIONS)}; ${setRules(["inconsistency"])}`);
  await execute(installation, "VACUUM ANALYZE");

  let { cookie } = study;

  /** In a fresh server, which has empty caches and a peak of memory of its own. */
  const measure = async <Outcome>(
    command: string | undefined,
    path: string,
    read: (url: string) => Promise<Outcome>,
  ) => {
    const server = await installation.start(command);
    // The app's code is loaded at the first request for it.
    await download(`${server.url}${path.split("?")[0]}?stage=pilot`, cookie);
    const used = async () => processorSeconds(server.pid) + (await databaseSeconds(installation));
    const before = await used();
    let outcome: Outcome;
    const seconds = (await timed(async () => (outcome = await read(server.url + path)))) / 1000;
    const figures = { seconds, processor: (await used()) - before, megabytes: peakMegabytes(server.pid) };
    await server.stop();
    return { ...figures, outcome };
  };
  const discard = (url: string) => download(url, cookie);
  const keep = async (url: string) => {
    const response = await fetch(url, { headers: { cookie: cookie } });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  };
  const api = `/api/v1${study.path}`;
  const measureBuild = async (command: string | undefined) => ({
    results: await measure(command, `/admin${study.path}/results`, discard),
    bundle: await measure(command, `${api}/bundle.zip?exactTimes=true`, keep),
  });
  const baseline = BASELINE_COMMAND ? await measureBuild(BASELINE_COMMAND) : null;
  // This start also upgrades the database, which is no part of what is measured.
  const upgraded = await installation.start();
  ({ cookie } = await newResearcher(upgraded, "owner"));
  await upgraded.stop();
  const own = await measureBuild(undefined);
  const withRules = await measure(undefined, `${api}/ratings.csv`, discard);
  await execute(installation, setRules([]));
  const withoutRules = await measure(undefined, `${api}/ratings.csv`, discard);

  console.log(`${installation.name}: ${SESSIONS} sessions`);
  const describe = ({ seconds, processor, megabytes }) =>
    `${seconds.toFixed(1)} s, ${processor.toFixed(1)} s of processor time, ${megabytes.toFixed(0)} MB`;
  for (const [name, goal] of Object.entries(GOALS)) {
    console.log(`${name}: ${describe(own[name])}${baseline ? `; the baseline: ${describe(baseline[name])}` : ""}`);
    if (!baseline) continue;
    const share = (key: string) => own[name][key] / baseline[name][key];
    const time = `${share("seconds").toFixed(2)} of the time, and ${share("processor").toFixed(2)} of the processor time`;
    verdict(time, `${goal.time} of the time`, share("seconds") <= goal.time);
    verdict(`${share("megabytes").toFixed(2)} of the memory`, `${goal.memory}`, share("megabytes") <= goal.memory);
  }
  console.log(`ratings.csv under rules: ${describe(withRules)}; without: ${describe(withoutRules)}`);
  const forRules = withRules.megabytes / withoutRules.megabytes;
  verdict(`${forRules.toFixed(2)} times the memory`, `${MOST_MEMORY_FOR_RULES}`, forRules <= MOST_MEMORY_FOR_RULES);
  if (!baseline) return console.log(HOW_TO_COMPARE);
  const different = bundleDifferences(baseline.bundle.outcome, own.bundle.outcome);
  verdict(`results and data files: ${describeDifferences(different)}`, "the same to 1e-9", different.length === 0);
});
