import fc from "fast-check";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readPairs } from "@/lib/analysis/files/read-pairs";
import { readRatings } from "@/lib/analysis/files/read-ratings";
import { presetProtocol } from "@/lib/design/presets";
import { planSession } from "@/lib/methods/plan";
import { DESCRIBE_DRIVE } from "@/lib/replication/traces/library/describe";
import { analyse } from "./analysis/analyse";
import { readModel } from "./replication/learned/model";
import blenderModel from "./replication/learned/models/blender.json";
import { AT_REST } from "./replication/state";
import { writeRecording } from "./replication/traces/recording-file";
import { bend, runOn, tableOf } from "./replication/traces/testing/files";
import { readProtocolFile } from "./server/compute/read-protocol-file";
import { workbook } from "./tables/testing/files";
import { damagedBytes, damagedJson, damagedWords, expectReadOrRefused } from "./testing/damage";

const damagedText = (text) => fc.oneof(damagedBytes(Buffer.from(text)), damagedWords(text));
const numbersIn = (value) =>
  typeof value === "object" && value
    ? Object.values(value).flatMap(numbersIn)
    : typeof value === "number"
      ? [value]
      : [];
const expectFinite = (value) => expect(numbersIn(value).filter((number) => !Number.isFinite(number))).toEqual([]);

const RATINGS = [
  ["participant", "stimulus", "family", "level", "rating", "kind", "excluded", "trial"],
  ...["p", "q", "r"].flatMap((person, bias) =>
    [1, 2, 3, 4].map((step) => [
      person,
      `s${step}`,
      step < 3 ? "a" : "b",
      step,
      3 + bias + (step % 2),
      "test",
      "false",
      step,
    ]),
  ),
];
const analyseFile = async (bytes) => {
  const { ratings, scale } = await readRatings(bytes, "f");
  expectFinite(analyse(ratings, { scale }));
};

test.each([
  ["long", RATINGS.join("\n")],
  ["wide", "participant;a 1;a 2;b 1\np;Good;Poor;Okay\nq;Excellent;Very Poor;Good\n"],
])("a damaged %s table of ratings is analysed or refused", (_, text) =>
  expectReadOrRefused(damagedText(text), analyseFile, 150),
);

test("a damaged table of pairs is read or refused", () =>
  expectReadOrRefused(
    damagedText("participant,first,second,chosen\np,a,b,a\np,b,c,second\nq,a,c,tie\n"),
    (bytes) => readPairs(bytes, "f"),
    150,
  ));

test("a damaged workbook, or one with a damaged part, is analysed or refused", async () => {
  const book = await workbook({ Ratings: RATINGS });
  const parts = unzipSync(book);
  const withDamagedPart = Object.entries(parts).map(([path, part]) =>
    damagedText(strFromU8(part)).map((damaged) => zipSync({ ...parts, [path]: damaged }, { level: 0 })),
  );
  await expectReadOrRefused(fc.oneof(damagedBytes(book), fc.oneof(...withDamagedPart)), analyseFile, 150);
});

const poseAt = (time) => Object.values(bend(time)).map((value) => value.toFixed(3));
const drive = (header, cellsAt) => damagedText(tableOf(header, cellsAt, { seconds: 1, hz: 8 }));
const recording = writeRecording(
  [0, 1, 2].map((x) => ({ ...AT_REST, x })),
  0.1,
  null,
);

test.each([
  ["trace", "positions", drive("time,x,y", (time) => [time, ...poseAt(time).slice(0, 2)])],
  ["trace", "fixes", drive("time,lat,lon", (time) => [time, 60 + time / 1e4, 10])],
  ["trace", "speeds", drive("speed,x,y", (time) => [20, ...poseAt(time).slice(0, 2)])],
  [
    "log",
    "two cars",
    drive("time,true_x,true_y,true_heading,replica_x,replica_y,replica_heading,sent", (time) => [
      time,
      ...poseAt(time),
      ...poseAt(time - 0.1),
      1,
    ]),
  ],
  ["recording", "three steps", damagedJson(JSON.parse(recording))],
])("a damaged %s of %s gives a finite drive or is refused", (kind, _, files) =>
  expectReadOrRefused(
    files,
    async (bytes) => {
      expectFinite((await DESCRIBE_DRIVE[kind](bytes, "f", {})).summary);
      expectFinite(
        (await runOn(bytes, { seconds: 0.2, drive: { kind }, sender: { kind: "spatial", threshold: 1 } })).measures,
      );
    },
    100,
  ),
);

test("a damaged protocol file can be planned or is refused", () => {
  const file = { protocol: presetProtocol("thresholds"), assets: {} };
  const read = (bytes) => planSession(readProtocolFile({ bytes, name: "f" }).protocol, 0);
  return expectReadOrRefused(fc.oneof(damagedJson(file), damagedText(JSON.stringify(file))), read, 100);
});

test("a damaged model is read or refused", () => {
  const files = fc.oneof(damagedJson(blenderModel), damagedBytes(Buffer.from(JSON.stringify(blenderModel))));
  return expectReadOrRefused(files, (bytes) => readModel(bytes, "f"), 30);
});
