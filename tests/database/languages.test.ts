import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { client } from "../support/client";
import { startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const drives = { kind: "choice", id: "drives", label: "Do you drive?", options: ["Yes", "No"] };
const bilingual = () => shortProtocol({ languages: ["en", "de"], questionnaires: { before: [drives] } });

async function methodsOf(study) {
  const files = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip?figures=false`)).bytes);
  return String(Buffer.from(Object.entries(files).find(([name]) => name.includes("methods"))[1]));
}

test("languages are recorded and pooled, and results split by them", async () => {
  const study = await openStudy(server, { protocol: bilingual() });
  for (const [language, rating] of [
    ["de", 2],
    ["de-AT", 3],
    [undefined, 7],
  ] as const) {
    const session = await join(server, study, { language });
    const { words, questionnaires } = session.protocol;
    expect(words.play).toBe(language ? "Abspielen" : "Play");
    expect(questionnaires.before[0].optionLabels).toEqual(language && ["Ja", "Nein"]);
    await session.api.put("/session/questionnaires/before", { answers: { drives: "Yes" } });
    await finish(session, () => answer(rating));
  }
  const columnOf = async (file) => (await server.admin.csv(`${study.path}/${file}.csv`)).map((row) => row.language);
  expect(await columnOf("participants")).toEqual(["de", "de", "en"]);
  expect(await columnOf("ratings")).toEqual(["de", "de", "de", "de", "en", "en"]);
  const { scales, groups, questions } = await server.admin.get(`${study.path}/results?split=language`);
  expect(scales.smoothness.stimuli["spatial 1"]).toMatchObject({ mos: 4, n: 3 });
  expect(groups.map((each) => [each.label, each.scales.smoothness.stimuli["spatial 1"].mos])).toEqual([
    ["en", 7],
    ["de", 2.5],
  ]);
  expect(questions.at(-1).answers[0]).toEqual({ answer: "Yes", count: 3 });
  const methods = await methodsOf(study);
  expect(methods).toContain("1 in English and 2 in German. The languages were pooled.");
  expect(methods).toContain("In German, it used translations by a language model that no native speaker had checked.");
  expect(methods).toContain("the wording of the question “drives” had no current translation");
});

test("a language that is not offered is refused, and a session keeps the one that it began in", async () => {
  const study = await openStudy(server, { protocol: bilingual() });
  const visitor = client(server.url);
  const refusal = await visitor.call("POST", `/join/${study.slug}`, { consent: true, language: "fr" });
  expect([refusal.status, refusal.body.error.message]).toEqual([400, expect.stringContaining("offered in en, de")]);
  expect(await server.admin.csv(`${study.path}/participants.csv`)).toEqual([]);

  await join(server, study, { externalId: "anna", language: "de" });
  expect((await join(server, study, { externalId: "anna", language: "en" })).protocol.language).toBe("de");
  const landingFor = async (externalId) =>
    (await visitor.post(`/join/${study.slug}/prospect`, { externalId, language: "en" })).landing;
  expect(await landingFor("ben")).toMatchObject({ protocol: { language: "en" }, languages: ["en", "de"] });
  const { protocol, languages } = await landingFor("anna");
  expect([protocol.language, languages]).toEqual(["de", undefined]);
});

test("a version holds its translations, and opening one that has gone stale says so", async () => {
  const study = await openStudy(server, { protocol: bilingual() });
  const first = await join(server, study, { language: "de" });
  await finish(first);
  const { protocol } = await server.admin.get(`${study.path}/protocol.json?version=1`);
  expect(protocol.translations.de["pages/consent"]).toMatchObject({
    text: first.protocol.pages.consent,
    shipped: true,
  });

  protocol.pages.consent = "Your camera is recorded.";
  protocol.translations.de["scales/accuracy/name"].text = "Spurtreue";
  await server.admin.patch(study.path, { protocol });
  const { warning } = await server.admin.post(`${study.path}/open`, { stage: "live", waitSeconds: 50 });
  expect(warning).toContain("In German, the translation is stale for the consent page");
  const second = await join(server, study, { language: "de" });
  expect(second.protocol).toMatchObject({
    pages: { consent: protocol.pages.consent },
    scales: [{}, { name: "Spurtreue" }],
  });
  expect((await first.api.get("/session")).protocol).toEqual(first.protocol);
  await finish(second);
  expect(await methodsOf(study)).toContain(
    "In German, the translation of a scale differed between the pooled versions.",
  );
});

test("simulated raters take the languages in turn", async () => {
  const study = await openStudy(server, { protocol: bilingual() });
  await server.admin.post(`${study.path}/simulated-sessions`, { participants: 4 });
  const languages = async () =>
    (await server.admin.csv(`${study.path}/participants.csv?stage=simulated`)).map((row) => row.language);
  await expect.poll(languages, { timeout: 30_000 }).toEqual(["en", "de", "en", "de"]);
});
