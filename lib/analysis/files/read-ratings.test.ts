import { describe, expect, test } from "vitest";
import { textFile, workbook } from "@/lib/tables/testing/files";
import { csvLine } from "@/lib/tables/write-csv";
import { SEVEN_POINT_SCALE } from "../scale";
import { readPairs } from "./read-pairs";
import { readRatings } from "./read-ratings";

const read = (text, options) => readRatings(textFile(text), "f", options);
const brief = ({ ratings }) =>
  ratings.map(({ participant, stimulus, rating }) => `${participant} ${stimulus} ${rating}`).sort();
const CLEAN = ["p x 2", "p y 5", "q x 3", "q y 4"];
const HEADER = "participant,stimulus,rating\n";

test.each([
  ["long", `${HEADER}p,x,2\np,y,5\nq,x,3\nq,y,4`, {}],
  ["other tools' names", "Title\n\nSubject ID;Video;Age;SCORE\np;x;30;2,0\np;y;30;5\nq;x;41;3\nq;y;41;4", {}],
  [
    "mapped names",
    "Wer,Was,Note\np,x,2\np,y,5\nq,x,3\nq,y,4",
    { columns: { participant: "wer", stimulus: "Was", rating: "Note" } },
  ],
  ["a row for each participant", "participant,x,y,age,\np,2,5,30,\nq,3,4,41,\nMean,2.5,4.5,,", { ignore: ["age"] }],
  ["a row for each stimulus", "stimulus,p,q,MOS\nx,2,3,2.5\ny,5,4,4.5", {}],
  ["an empty corner", ",p,q\nx,2,3\ny,5,4", { layout: "stimulus-rows" }],
  ["seven-point words", `${HEADER}p,x,very poor\np,y,Good\nq,x,POOR\nq,y,OK`, {}],
  ["five-point words", `${HEADER}p,x,Poor\np,y,Excellent\nq,x,Fair\nq,y,Good`, {}],
  ["stated words", `${HEADER}p,x,b\np,y,e\nq,x,3\nq,y,d`, { scale: { min: 1, max: 5, labels: [..."abcde"] } }],
  ["a filter", "participant,stimulus,rating,v\np,x,2,1\np,y,5,1\nq,x,3,1\nq,y,4,1\nr,y,1,2", { where: [["v", "1"]] }],
])("%s", async (_, text, options) => expect(brief(await read(text, options))).toEqual(CLEAN));

test("a workbook", async () => {
  const file = await workbook({ Data: [["Ratings"], [], ["Observer", "x", "y"], ["p", 2, 5], ["q", 3, "4"]] });
  expect(brief(await readRatings(file, "f"))).toEqual(CLEAN);
});

test("nothing is dropped in silence, and no scale is guessed", async () => {
  const file = await read(`${HEADER}p,x,2\np,y,\nq,x,NA\n`);
  expect(file.warnings).toEqual(["Skipped 2 ratings left empty or marked as missing (lines 3, 4)."]);
  expect(file.scale).toBeNull();
  expect((await read("stimulus,p,q,MOS,Notes\nx,2,3,2.5,dark\nTotal,2,3,")).warnings).toEqual([
    'Skipped the columns of totals, averages or remarks: "MOS", "Notes".',
    expect.stringContaining('one for each participant: "p", "q"'),
    "Skipped 1 row of totals or averages (line 3).",
  ]);
});

test("families and levels can come from names", async () => {
  const { ratings } = await read("participant,time-space 1.5,spatial_6,best\np,1,2,3", { levelsFromNames: true });
  expect(ratings.flatMap(({ family, level }) => [family, level])).toEqual([
    "time-space",
    1.5,
    "spatial",
    6,
    null,
    null,
  ]);
});

test.each([
  ["participant,rating\np,1", /no stimulus column; the columns are "participant", "rating"/],
  ["subject,user,stimulus,rating\np,p,x,1", /"subject" or "user" could be the participant/],
  ["participant,stimulus,rating,Rating\np,x,1,2", /could be the rating/],
  ["participant,scene,mark\np,1,3\np,2,4", /line 3, column "participant": no rating column.*"p" has more than one row/],
  [`${HEADER}p,x,1\n,x,2`, /line 3, column "participant": the participant has no name/],
  [`${HEADER}p,x,1\np,y,about 4`, /line 3, column "rating": "about 4" is neither a number/],
  [`${HEADER}p,x,1e999`, /"1e999" is neither a number/],
  [`${HEADER}p,x,Poor\np,y,Good`, /five-point or a seven-point scale/],
  [`${HEADER}p,x,Fair\np,y,44`, /line 3, column "rating": 44 is outside the scale of 1 to 5/],
  ["participant,stimulus,rating,family,level\np,x,1,a,high", /line 2, column "level": "high" is not a number/],
  ["participant,stimulus,rating,excluded\np,x,1,maybe", /"maybe" is neither true nor false/],
])("%j is refused", (text, message) => expect(read(text)).rejects.toThrow(message));

describe("our own export", () => {
  const base = { participant: "p", trial: 0, kind: "test", stimulus: "x", family: "a", level: 2, accuracy: 4 };
  const rest = {
    role: "test",
    method: "single",
    otherStimulus: null,
    side: null,
    clip: "c",
    version: 1,
    stage: "live",
  };
  const exported = (...changes) => {
    const rows = changes.map((change) => ({ ...base, ...rest, excluded: false, meanError: 1, ...change }));
    return [Object.keys(rows[0]), ...rows.map(Object.values)].map(csvLine).join("");
  };

  test.each(["=1+1", "-x", "'=x", "'quoted'", "\r@x", 'a,"b"\nc', "__proto__", "NA"])(
    "keeps the name %j",
    async (name) => {
      const { ratings } = await read(exported({ participant: name, stimulus: name, family: name, level: -1 }));
      expect(ratings).toMatchObject([{ participant: name, stimulus: name, family: name, level: -1 }]);
    },
  );

  test("gives its scale, hidden benchmark and mean measures", async () => {
    const text = exported({}, { meanError: 2 }, { stimulus: "true", role: "hidden-benchmark", meanError: null });
    const file = await read(text, { measures: ["meanError", "absent"] });
    expect(file).toMatchObject({ scale: SEVEN_POINT_SCALE, benchmark: "true", stage: "live" });
    expect(file.conditions[0]).toEqual({ stimulus: "x", measures: { meanError: 1.5 } });
    expect((await read(exported({ accuracy: 80 }))).scale).toBeNull();
  });

  test("never mixes stages, and never takes a choice for a rating", async () => {
    await expect(read(exported({}, { stage: "simulated" }))).rejects.toThrow(/line 3.*must not be mixed/);
    await expect(read(exported({ method: "pair" }))).rejects.toThrow(/--pairs/);
  });

  test("gives its pairs and detections", async () => {
    const text = exported(
      { method: "pair", otherStimulus: "y", side: 2, better: 1 },
      { method: "detection", side: 2, better: 2 },
    );
    expect(await readPairs(textFile(text), "f")).toMatchObject({
      pairs: [{ participant: "p", first: "x", second: "y", chosen: "second" }],
      detections: [{ participant: "p", family: "a", level: 2, correct: true }],
    });
  });
});

test("a table of pairs names the choice or its side, and choosing the benchmark is a detection", async () => {
  const text =
    "participant,first,second,choice,family,level\np,true,x,true,a,1\nq,x,true,First,a,1\nr,x,y,tie,,\ns,x,x,x,,\n";
  const { pairs, detections, warnings } = await readPairs(textFile(text), "f", { benchmark: "true" });
  expect(pairs.map(({ chosen }) => chosen)).toEqual(["first", "first", "tie"]);
  expect(detections.map(({ correct }) => correct)).toEqual([true, false]);
  expect(warnings).toEqual([expect.stringContaining("(line 5)")]);
  await expect(readPairs(textFile(`${text}t,x,y,z,,`), "f")).rejects.toThrow(/line 6, column "choice": "z"/);
});
