import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { groupBy } from "@/lib/arrays";
import { textFile, workbook } from "@/lib/tables/testing/files";
import { damagedBytes, damagedWords, expectReadOrRefused } from "@/lib/testing/damage";
import { readAndAnalyse } from "../analyse-file";
import { readPairs } from "./read-pairs";
import { readRatings } from "./read-ratings";
import { CHOICE_SAMPLES, RATING_SAMPLES, recordsAsCsv, screensOf } from "./testing/samples";

const read = (text, options) => readRatings(textFile(text), "f.csv", options);
const filesOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, bytes: textFile(text) }));
const byStimulus = ({ ratings }) =>
  Object.fromEntries(
    [
      ...groupBy(
        ratings.filter(({ kind }) => kind !== "practice"),
        ({ stimulus }) => stimulus,
      ),
    ].map(([name, own]) => [name, own.map(({ rating }) => rating)]),
  );
const peopleOf = ({ ratings }) => [...new Set(ratings.map(({ participant }) => participant))];
const CLEAN = { x: [2, 3], y: expect.toSatisfy((own) => own.toSorted().join() === "4,5") };
const LONG = "participant,stimulus,rating\n";

test.each(Object.entries(RATING_SAMPLES))("ratings: %s", async (name, text) => {
  const file = await read(text);
  expect(byStimulus(file)).toEqual(CLEAN);
  expect(peopleOf(file)).toHaveLength(name.startsWith("counts") ? 4 : 2);
});

test.each(Object.entries(CHOICE_SAMPLES))("choices: %s", async (_, text) => {
  const { results } = await readAndAnalyse(textFile(text), "f", { pairs: true });
  expect(results.scores).toMatchObject([
    { stimulus: "x", wins: 3, comparisons: 4, score: expect.closeTo(Math.log(3) / 2) },
    { stimulus: "y", wins: 1 },
  ]);
});

test.each([
  ["participant,level,key_resp.corr\np,1,0\np,1,1\np,2,1\np,2,1", "level"],
  ["participant,family,level,correct\np,a,1,wrong\np,a,1,right\np,A,2,Right\np,A,2,yes", "a"],
  ["participant,level,response,correct_answer\np,1,left,right\np,1,left,left\np,2,1.0,1\np,2,Right,right", "level"],
  ["level,correct,incorrect\n1,1,1\n2,2,0", "level"],
  ["intensity,n_correct,n_trials\n1,1,2\n2,2,2\nTotal,3,4", "intensity"],
])("%j is half right at one level, and all right at the next", async (text, family) => {
  const { detections } = await readPairs(textFile(text), "f");
  expect(detections.map((each) => `${each.family} ${each.level} ${each.correct}`).sort()).toEqual(
    ["1 false", "1 true", "2 true", "2 true"].map((rest) => `${family} ${rest}`),
  );
});

test("a stated code for no answer is neither a choice nor a count of right answers", async () => {
  const readWith = (text) => readPairs(textFile(text), "f", { missing: ["99"] });
  expect((await readWith("subject,left,right,choice\np,x,y,1\nq,x,y,99\nr,x,y,2")).pairs).toHaveLength(2);
  expect((await readWith("subject,level,correct\np,1,1\np,1,99")).detections).toHaveLength(1);
});

describe("a table with no header", () => {
  test("never loses a row unremarked", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 4, maxLength: 4 }), {
          minLength: 2,
          maxLength: 5,
        }),
        async (matrix) => {
          const text = matrix.join("\n");
          const file = await read(text, { layout: "stimulus-rows" });
          if (file.ratings.length < 4 * matrix.length) expect(file.doubts.join()).toMatch(/--header none|--only/);
          const told = await read(text, { layout: "stimulus-rows", header: "none", only: ["*"] });
          expect(Object.values(byStimulus(told))).toEqual(matrix);
        },
      ),
      { seed: 1, numRuns: 60 },
    ));

  test.each([
    ["x,2,3\ny,5,4", { layout: "stimulus-rows" }],
    ["Study 4\n\nx;Poor;Fair\ny;Excellent;Good", { layout: "stimulus-rows" }],
    ["p,x,2\np,y,5\nq,x,3\nq,y,4", { columns: { participant: "1", stimulus: "2", rating: "3" } }],
    ["clip,101,205\nx,2,3\ny,5,4", { layout: "stimulus-rows" }],
    ["Film,1,2\nx,2,3\ny,5,4", { layout: "stimulus-rows" }],
  ])("%j", async (text, options) => expect(byStimulus(await read(text, options))).toEqual(CLEAN));

  test("keeps a first row of sliders, of numbered clips, or of choices", async () => {
    const options = { layout: "stimulus-rows" };
    expect(byStimulus(await read("55.5,60.1,70.2\n20.1,25.5,18", options))[1]).toEqual([55.5, 60.1, 70.2]);
    expect(byStimulus(await read("clip1,2,3,5\nclip2,4,4,1", options)).clip1).toEqual([2, 3, 5]);
    const columns = { participant: "1", first: "2", second: "3", chosen: "4" };
    const { pairs } = await readPairs(textFile("p,x,y,x\nq,x,y,second\nr,y,x,x"), "f", { columns });
    expect(pairs.map(({ chosen }) => chosen)).toEqual(["first", "second", "second"]);
  });

  test("keeps a first row that lacks its last rating, and a first column of ratings", async () => {
    expect(byStimulus(await read("4,4,\n1,2,2\n3,3,1", { layout: "stimulus-rows" }))).toEqual({
      1: [4, 4],
      2: [1, 2, 2],
      3: [3, 3, 1],
    });
    expect(byStimulus(await read("s1,s2\n2,3\n5,4", { layout: "stimulus-rows" }))).toEqual({ 1: [2, 3], 2: [5, 4] });
  });
});

describe("several files", () => {
  const anonymous = (x, y) => recordsAsCsv(screensOf(null, x, y).map(({ subject, ...rest }) => rest));
  const texts = { "data/ann.csv": anonymous(2, 5), "data/bo.csv": "response;stimulus\n3,0;x\n4;y", "data/cy.csv": "" };

  test("are each one participant's, whatever their columns' order and their marks", async () => {
    const file = await readRatings(filesOf(texts), "data");
    expect(byStimulus(file)).toEqual(CLEAN);
    expect(peopleOf(file)).toEqual(["ann", "bo"]);
    expect(file.warnings).toContain("Did not read data/cy.csv.");
  });

  test("may be zipped, with a workbook among them", async () => {
    const book = await workbook({
      Sheet: [
        ["stimulus", "response"],
        ["x", 3],
        ["y", 4],
      ],
    });
    const archive = zipSync({
      "a.csv": textFile(anonymous(2, 5)),
      "b.xlsx": book,
      "a.log": textFile("x"),
      "__MACOSX/._a.csv": Uint8Array.of(255),
    });
    const file = await readRatings(archive, "all.zip");
    expect(byStimulus(file)).toEqual(CLEAN);
    expect(file.warnings).toContain("Did not read a.log.");
  });

  test("name the file that is at fault, that gave nothing, or that shares a participant", async () => {
    const first = `${LONG}p,x,2`;
    await expect(readRatings(filesOf({ a: first, b: `${LONG}q,x,2\nq,y,so so` }), "all")).rejects.toThrow(
      /^b, line 3, column "rating"/,
    );
    expect((await readRatings(filesOf({ a: first, b: "participant,stimulus,mark\nq,x,3" }), "all")).doubts).toEqual([
      "No answer was read from b.",
    ]);
    expect((await readRatings(filesOf({ a: first, b: first }), "all")).doubts).toEqual([
      expect.stringContaining("participant=source file"),
    ]);
  });
});

test.each([
  ['p,x,a,500,1\np,y,a,"1,500",2', [500, 1500]],
  ['p,x,a,"1,200,000",1\np,y,a,"1,500",2\np,z,a,"2,000.5",2', [1_200_000, 1500, 2000.5]],
  ["p,x,a,1 500,1\np,y,a,12'000,2", [1500, 12_000]],
  ['p,x,a,50,1\np,y,a,"1,000",2', [50, 1000]],
  ['p,x,a,"0,5",1\np,y,a,"1,500",2', [0.5, 1.5]],
])("thousands in %j", async (rows, levels) => {
  const { ratings } = await read(`participant,stimulus,family,level,rating\n${rows}`);
  expect(ratings.map(({ level }) => level)).toEqual(levels);
});

test.each([
  ["participant,500kbps,900kbps\np,39,3\nq,21,1", 4],
  ["participant,Ice Age,Up\np,2,5\nq,3,4", 4],
  ["participant,video1,quality1,video2,quality2\np,2,5,2,4\nq,3,4,1,1", 8],
  ["participant,x,y\nAnn,2,5\nBo,3,4\nMin,2,4\nSam,1,1", 8],
  ["video,101,102\nx,51,50\ny,29,16", 4],
])("%j holds nothing but its %i ratings", async (text, count) =>
  expect((await read(text)).ratings).toHaveLength(count),
);

test("a space that does not break is a space", async () =>
  expect(byStimulus(await read(`${LONG}p,clip a,2\nq,clip\u00a0a,3`))).toEqual({ "clip a": [2, 3] }));

test("families that differ only in case are one, and such stimuli are questioned", async () => {
  const file = await read("participant,stimulus,family,level,rating\np,x,Spatial,1,2\nq,X,spatial,1,3");
  expect(file.ratings.map(({ family }) => family)).toEqual(["Spatial", "Spatial"]);
  expect(file.doubts).toEqual([expect.stringContaining('"x" and "X" differ only in case')]);
});

test("a stated word is a rating, though it could mean no answer or start with a number", async () => {
  const scale = { min: 0, max: 2, labels: ["None", "5 or so", "Many"] };
  expect(byStimulus(await read(`${LONG}p,x,None\nq,x,5 or so`, { scale }))).toEqual({ x: [0, 1] });
});

test.each([
  ["true repeats", "participant,stimulus,rating,trial,rt,date\np,x,2,1,812,2026-01-05\np,x,3,2,790,2026-01-06"],
  ["a slider's 99", `${LONG}p,x,99\np,y,40\nq,x,77`],
  ["a comparison's −1", `${LONG}p,x,-1\np,y,-2\nq,x,3`],
  ["stimuli named by a setting", "participant,bitrate 500,bitrate 900,age 20,age 60\np,2,5,1,1\nq,3,4,2,2"],
])("%s raise no doubt", async (_, text) => {
  const { doubts, warnings } = await read(text);
  expect([...doubts, ...warnings.filter((warning) => warning.startsWith("Skipped"))]).toEqual([]);
});

test("answers carry their factors, which name the stimulus where nothing else does", async () => {
  const long = await read("participant,a,g,rating\np,lo,1,2\np,hi,NA,5", { factors: ["a", "g"], within: ["a"] });
  expect(long.ratings).toMatchObject([{ stimulus: "lo", factors: { a: "lo", g: "1" } }, { stimulus: "hi" }]);
  expect(long.ratings[1].factors).toEqual({ a: "hi" });
  const wide = await read("participant,g,x,y\np,1,2,5", { factors: ["stimulus", "g"] });
  expect(wide.ratings.map(({ factors }) => factors)).toEqual([
    { stimulus: "x", g: "1" },
    { stimulus: "y", g: "1" },
  ]);
  const { outcomes } = await readPairs(textFile("participant,a,first,second,chosen\np,lo,x,y,y"), "f", {
    factors: ["a"],
  });
  const other = { stimulus: "y", cameFirst: false };
  expect(outcomes).toEqual([{ participant: "p", value: 0, factors: { a: "lo" }, other }]);
});

describe("damage", () => {
  const runs = Number(process.env.FUZZ_RUNS ?? 300);
  const damaged = (samples) =>
    fc.oneof(...Object.values(samples).flatMap((text) => [damagedBytes(Buffer.from(text)), damagedWords(text)]));
  const expectFinite = async (input) => {
    const { ratings } = await readRatings(input, "f");
    expect(ratings.every(({ rating }) => Number.isFinite(rating))).toBe(true);
  };

  test("to ratings is read or refused", () => expectReadOrRefused(damaged(RATING_SAMPLES), expectFinite, runs));
  test("to choices is read or refused", () =>
    expectReadOrRefused(damaged(CHOICE_SAMPLES), (bytes) => readPairs(bytes, "f"), runs));
  test("to an archive, or to the files in it, is read or refused", () => {
    const zipped = (one, other) => zipSync({ "a.csv": one, "b.csv": other }, { mtime: new Date(2026, 0) });
    const whole = textFile(RATING_SAMPLES["a crowd batch"]);
    const archives = fc.oneof(
      damagedBytes(zipped(whole, whole)),
      fc.tuple(damaged(RATING_SAMPLES), damaged(RATING_SAMPLES)).map((two) => zipped(...two)),
    );
    return expectReadOrRefused(archives, expectFinite, runs / 2);
  });
});
