import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { groupBy } from "@/lib/arrays";
import { GHOSTLAP, startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const groups = [
  { name: "arm-fine", conditions: ["spatial 1", "spatial 2"] },
  { name: "arm-coarse", conditions: ["spatial 2", "spatial 3"], instructions: "Be strict." },
];
const protocol = shortProtocol({ groups }, [1, 2, 3]);
const groupOf = async (study, { participant }) =>
  (await server.admin.get(`${study.path}/sessions?stage=live&search=${participant}`)).sessions[0].group;

test("sixty who join at once come out level, none is told their group, and a place that is given up stays with it", async () => {
  const study = await openStudy(server, { protocol, recruitment: { targetSessions: 60 } });
  const sessions = await Promise.all(Array.from({ length: 60 }, () => join(server, study)));
  const rows = await server.admin.csv(`${study.path}/participants.csv?stage=live`);
  expect([...groupBy(rows, ({ group }) => group).values()].map(({ length }) => length)).toEqual([30, 30]);
  const page = await (await fetch(study.joinUrl)).text();
  expect(page + JSON.stringify(sessions)).not.toMatch(/arm-|"groups?"|"place"|spatial/);
  expect(page).not.toContain("Be strict.");
  for (const { participant, protocol: own } of sessions) {
    expect(own.pages.instructions === "Be strict.").toBe(
      rows.find((row) => row.participant === participant).group === "arm-coarse",
    );
  }

  for (const leaving of sessions.slice(0, 4)) {
    const group = await groupOf(study, leaving);
    await leaving.api.post("/session/withdraw");
    expect(await groupOf(study, await join(server, study))).toBe(group);
  }
});

test("a study whose target is met by an overfilled group stays open for the other", async () => {
  const study = await openStudy(server, { protocol, recruitment: { targetSessions: 2 } });
  const [first, other] = [await join(server, study), await join(server, study)];
  const exclude = (exclusion) => server.admin.patch(`${study.path}/sessions/${first.participant}`, { exclusion });
  await exclude({ reason: "By mistake" });
  const replacement = await join(server, study);
  await exclude(null);
  await other.api.post("/session/withdraw");
  for (const session of [first, replacement]) await finish(session);
  expect((await server.admin.get(study.path)).status).toBe("open");
  const last = await join(server, study);
  expect(await groupOf(study, last)).not.toBe(await groupOf(study, first));
  await finish(last);
  expect((await server.admin.get(study.path)).status).toBe("closed");
});

test("the results, the export and the command agree on the differences between groups", async () => {
  const study = await openStudy(server, { protocol });
  for (let person = 0; person < 8; person++) {
    const session = await join(server, study);
    const { trials } = await server.admin.get(`${study.path}/sessions/${session.participant}`);
    await finish(session, ({ index }) => answer(7 - trials[index].level - (person % 3)));
  }
  const rows = await server.admin.csv(`${study.path}/ratings.csv?stage=live`);
  expect(new Set(rows.map(({ group, threshold }) => `${group} ${threshold}`))).toEqual(
    new Set(["arm-fine 1", "arm-fine 2", "arm-coarse 2", "arm-coarse 3"]),
  );
  const results = await server.admin.get(`${study.path}/results?split=group`);
  expect(results.groups.map(({ label, participants }) => [label, participants])).toEqual([
    ["arm-fine", 4],
    ["arm-coarse", 4],
  ]);
  const { differences, groupDifferences } = results.scales.accuracy;
  expect(differences.map(({ first, second }) => first + second)).not.toContain("spatial 1spatial 3");
  expect(groupDifferences.map(({ first, second }) => [first, second])).toEqual([
    ["spatial 2", "spatial 2"],
    ["spatial 3", "spatial 1"],
  ]);

  const folder = mkdtempSync(joinPath(tmpdir(), "ghostlap-groups-"));
  const file = joinPath(folder, "ratings.csv");
  writeFileSync(file, await server.admin.get(`${study.path}/ratings.csv`));
  const printed = execFileSync(process.execPath, [GHOSTLAP, "analyse", file, "--json", "--differences"], {
    stdio: "pipe",
  });
  rmSync(folder, { recursive: true });
  expect(JSON.parse(String(printed)).groupDifferences).toEqual(groupDifferences);
});
