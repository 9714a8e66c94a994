import { join } from "@/tests/support/studies";
import { peakMegabytes } from "../support/process-use";
import { timed, verdict } from "../support/verdict";
import { download, longestWaitDuring, onEachDatabase } from "./support/installation";
import { copySessions, execute, openStudyToCopy, SESSIONS, setRules } from "./support/many-sessions";

const SIZES = [SESSIONS / 10, SESSIONS];
const TRIES = 7;
// How many times each figure may grow. With the data is ten times, and the rest is room for noise. A page counts the
// sessions for its totals, but reads only those that it shows.
const PAGED = { ms: 5, kilobytes: 1.5 };
const COUNTED = { ms: 12, kilobytes: 1.5 };
const STREAMED = { ms: 12, megabytes: 1.5 };
const ANALYSED = { ms: 12, megabytes: 2 };
const LONGEST_WAIT_MS = 250;

await onEachDatabase(20, async (installation) => {
  let server = await installation.start();
  const study = await openStudyToCopy(server);

  const rows = new Map<string, { most: Record<string, number>; figures: Record<string, number>[] }>();
  const record = (name, most, figures) =>
    rows.set(name, { most, figures: [...(rows.get(name)?.figures ?? []), figures] });
  const restart = async (sql = undefined): Promise<void> => {
    await server.stop();
    if (sql) await execute(installation, sql);
    server = await installation.start();
  };
  const read = (path: string): Promise<number> => download(server.url + path, study.cookie);
  const quick = async (name: string, work: () => Promise<number>, most = PAGED): Promise<void> => {
    const kilobytes = (await work()) / 1024;
    let ms = Number.POSITIVE_INFINITY;
    for (let count = 0; count < TRIES; count++) ms = Math.min(ms, await timed(work));
    record(name, most, { ms, kilobytes });
  };
  /** Each starts with empty caches, and has a peak of memory of its own. */
  const heavy = async (name: string, path: string, most, sql = undefined): Promise<void> => {
    await restart(sql);
    // The app's code is loaded at the first request for it.
    await read(`${path}?stage=pilot`);
    const reading = timed(() => read(path));
    const waitMs = await longestWaitDuring(server, reading);
    record(name, most, { ms: await reading, megabytes: peakMegabytes(server.pid), waitMs });
  };

  const [page, api] = [`/admin${study.path}`, `/api/v1${study.path}`];
  for (const size of SIZES) {
    await restart(`${copySessions(size)}; ${setRules([])}`);
    await quick("studies", () => read("/admin"));
    for (const path of ["", "/recruit", "/sessions", "/sessions?before=190", "/sessions?search=p-77", "/sessions/p-77"])
      await quick(`study${path}`, () => read(page + path));
    await quick("joining", async () => JSON.stringify(await join(server, study)).length, COUNTED);
    for (const file of ["ratings.csv", "continuous.csv"]) await heavy(file, `${api}/${file}`, STREAMED);
    await heavy("participants.csv with rules", `${api}/participants.csv`, STREAMED, setRules(["inconsistency"]));
    await heavy("study/results", `${page}/results`, ANALYSED);
    for (const path of ["/results", "/results/raters", "/results/publish"])
      await quick(`study${path} again`, () => read(page + path), COUNTED);
    await heavy("bundle.zip", `${api}/bundle.zip`, ANALYSED);
  }

  console.log(`${installation.name}: at ${SIZES.join(" → ")} sessions`);
  const units = { ms: "ms", kilobytes: "KB sent", megabytes: "MB peak" };
  for (const [name, { most, figures }] of rows) {
    const [small, large] = figures;
    const keys = Object.keys(most);
    const cells = keys.map((key) => `${small[key].toFixed(0)} → ${large[key].toFixed(0)} ${units[key]}`.padEnd(22));
    verdict(
      `${name.padEnd(28)} ${cells.join("")}`,
      `${Object.values(most).join(" and ")} times`,
      keys.every((key) => large[key] <= most[key] * small[key]),
    );
  }
  const waits = [...rows].flatMap(([name, { figures }]) =>
    figures[1].waitMs ? [[name, figures[1].waitMs] as const] : [],
  );
  verdict(
    `Longest wait of another request: ${waits.map(([name, ms]) => `${ms.toFixed(0)} ms in ${name}`).join(", ")}`,
    `${LONGEST_WAIT_MS} ms`,
    waits.every(([, ms]) => ms <= LONGEST_WAIT_MS),
  );
});
