import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { methodOf } from "@/lib/methods";
import { WINNER_SCALE } from "@/lib/protocol/scales";
import { ghostlapVersion } from "@/lib/version";
import { startServer } from "../support/server";
import { answer, openStudy, PLAYBACK, shortProtocol } from "../support/studies";
import { analyseText, seeds, takeStudy } from "./results-raters";

const SAFE = "?freeText=false&exactTimes=false&rareAnswers=false";
const TIME_OF_DAY = /\d\d:\d\d:\d\d/;

let server: Awaited<ReturnType<typeof startServer>>;
let study: Awaited<ReturnType<typeof openStudy>>;
let withdrawn: Awaited<ReturnType<typeof takeStudy>>;
beforeAll(async () => {
  server = await startServer();
  const before = [
    { kind: "choice", id: "plays", label: "Do you play?", options: ["Often", "Sometimes", "Never"] },
    { kind: "number", id: "age", label: "Age" },
  ];
  study = await openStudy(server, { protocol: shortProtocol({ questionnaires: { before } }) });
  for (const seed of seeds(13)) {
    const answers = {
      plays: seed === 1 ? "Never" : seed <= 6 ? "Sometimes" : "Often",
      age: seed <= 2 ? 70 + seed : 20,
    };
    const about = { before: answers, body: { externalId: `id-${seed}` } };
    withdrawn = await takeStudy(server, study, () => answer(4, 4, { comment: "I am Ada" }), about);
  }
  await server.admin.patch(`${study.path}/sessions/${withdrawn.participant}`, {
    exclusion: { reason: "Ada's sister" },
  });
  await withdrawn.api.post("/session/withdraw");
});
afterAll(() => server.stop());

const filled = (row) => Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== ""));

test("of someone who withdrew, only the count is exported, and what paying them needs", async () => {
  const counted = {
    participant: withdrawn.participant,
    status: "withdrawn",
    trialsStored: "0",
    version: "1",
    stage: "live",
  };
  expect(filled((await server.admin.csv(`${study.path}/participants.csv`)).at(-1))).toEqual(counted);
  expect(filled((await server.admin.csv(`${study.path}/payments.csv`)).at(-1))).toEqual({
    ...counted,
    externalId: "id-13",
    payment: "undecided",
    completionCode: expect.any(String),
  });
});

test("the files that pages offer hold no text, time of day or rare answer, and the routes keep all three", async () => {
  for (const name of ["ratings", "continuous", "participants"])
    expect(await server.admin.get(`${study.path}/${name}.csv${SAFE}`)).not.toMatch(/Ada|\d\d:\d\d:\d\d/);
  const answers = async (query) =>
    (await server.admin.csv(`${study.path}/participants.csv${query}`)).map(
      (row) => `${row.before_plays} ${row.before_age}`,
    );
  expect(new Set(await answers(SAFE))).toEqual(new Set([" ", " 20", "Often 20"]));
  expect((await answers(""))[0]).toBe("Never 71");
  expect((await server.admin.csv(`${study.path}/ratings.csv`))[0]).toMatchObject({
    comment: "I am Ada",
    storedAt: expect.stringMatching(TIME_OF_DAY),
  });
});

test("the lookup table counts no small group, and the data set gives days and its release", async () => {
  const { participants } = await server.admin.get(`${study.path}/lookup.json`);
  expect(participants.answers[0].answers.map(({ count }) => count)).toEqual([6, null, null]);
  const whole = async (query) => {
    const files = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip${query}`)).bytes);
    return Object.values(files)
      .map((bytes) => strFromU8(bytes))
      .join("\n");
  };
  const safe = await whole(SAFE);
  expect(safe).toContain(`Ghostlap ${ghostlapVersion()}`);
  expect(safe).not.toMatch(/"answer":"Never","count":1|,Never,/);
  expect(await whole("?figures=false")).not.toMatch(TIME_OF_DAY);
  expect(await whole("?figures=false&exactTimes=true")).toMatch(TIME_OF_DAY);
});

test.each([
  ["pair", methodOf({ method: "pair" }).scales.usual[0], ({ choices }) => ({ scores: choices.better.scores })],
  [
    "detection",
    methodOf({ method: "detection" }).scales.usual[0],
    ({ choices }) => ({ detection: choices.disturbed.detection }),
  ],
  [
    "comparison",
    methodOf({ method: "comparison" }).scales.usual[0],
    ({ scales }) => ({
      families: scales.comparison.families,
      stimuli: { "spatial 1": { mos: scales.comparison.stimuli["spatial 1"].mos } },
    }),
  ],
  [
    "single",
    { ...WINNER_SCALE, bipolar: undefined },
    ({ scales }) => ({ families: scales.winner.families, bandwidth: { cheapest: null } }),
  ],
])(
  "analyse needs no flag to give the page's numbers from an export of the %s method",
  async (method, scale, expected) => {
    const families = [{ name: "spatial", direction: "rising" }];
    const protocol = shortProtocol({ method, scales: [scale], continuous: "off", families }, [1, 2, 3]);
    const own = await openStudy(server, { protocol });
    for (const seed of seeds(3)) {
      const rate = ({ level, side }) => (method === "single" ? level + 1 : level + seed < 5 ? side : 3 - side);
      await takeStudy(server, own, (trial) => ({
        ratings: { [scale.id]: rate(trial) },
        continuous: [],
        playback: PLAYBACK,
      }));
    }
    const file = await analyseText(await server.admin.get(`${own.path}/ratings.csv${SAFE}`));
    expect(file).toMatchObject(expected(await server.admin.get(`${own.path}/results`)));
  },
);
