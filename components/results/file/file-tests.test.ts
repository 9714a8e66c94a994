import { expect, test } from "vitest";
import { infer } from "@/lib/analysis/inference/infer";
import { simulatedAnswers } from "@/lib/analysis/inference/testing/designs";
import { NO_TESTS } from "@/lib/protocol/preregistration";
import { testChosenFiles } from "./analyse-file";
import { chosenFiles } from "./chosen-files";
import { flagsOf, optionsOf } from "./settings";

const answers = simulatedAnswers({ within: { a: 3, b: 2 }, between: { g: 2 }, sizes: [5, 7] });
const rows = answers.map(({ participant, factors: { a, b, g }, value }, row) => [participant, a, b, g, row, value]);
const testsOf = (text, settings, tests = null) =>
  testChosenFiles(
    chosenFiles([Object.assign(new File([text], "f.csv"), { webkitRelativePath: "" })]),
    optionsOf(settings),
    tests,
  );
const long = ["participant,a,b,g,remark,rating", ...rows].join("\n");

test("the columns that make the stimulus are proposed as the model, and other columns are offered", async () => {
  const { design, inference } = await testsOf(long, { stimulus: "a+b" });
  expect(design.factors.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "a within",
    "b within",
    "stimulus within",
    "g between",
  ]);
  expect(inference).toMatchObject(infer(answers, { within: ["a", "b"] }));
});

test("tests that name what the file lacks get the cause, and the design with which to change them", async () => {
  const { design, error } = await testsOf(long, { stimulus: "a+b" }, { ...NO_TESTS, within: ["c"] });
  expect([design.factors.length, error]).toEqual([4, expect.stringContaining('no column is named "c"')]);
});

test("the method of intervals is an option and a flag", () => {
  expect([optionsOf({ intervals: "straight" }).intervals, ...flagsOf({ intervals: "straight" })]).toEqual([
    "straight",
    "--intervals",
    "straight",
  ]);
});
