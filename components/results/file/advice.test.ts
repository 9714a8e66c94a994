import { expect, test } from "vitest";
import { withRemedies } from "./advice";
import { analyseChosenFiles } from "./analyse-file";
import { chosenFiles } from "./chosen-files";
import { flagsOf, optionsOf } from "./settings";

const LONG = "participant,stimulus,rating\n";
const FOUR = "p,x,2\np,y,5\nq,x,3\nq,y,4\n";
const MEANS = { x: 2.5, y: 4.5 };
const fileOf = (text, name = "f.csv", webkitRelativePath = "") =>
  Object.assign(new File([text], name), { webkitRelativePath });
const outcomeOf = (text, settings) => analyseChosenFiles(chosenFiles([fileOf(text)]), optionsOf(settings));
const messagesOf = ({ error, results }) => (error ? [error] : results.doubts);
const remediesIn = (messages) => messages.flatMap(withRemedies).filter(Array.isArray).flat();

function numbersOf({ results: { view } }) {
  if (view.choices) return Object.fromEntries(view.choices.scores.map(({ stimulus, wins }) => [stimulus, wins]));
  return Object.fromEntries(Object.entries(view.ratings.results.stimuli).map(([name, { mos }]) => [name, mos]));
}

test.each([
  ["a second factor", "participant,stimulus,screen,rating\np,x,big,2\np,x,small,4", { "x big": 2, "x small": 4 }],
  [
    "a level in ms",
    "participant,stimulus,delay_time,rating\np,x,50,4\np,x,90,2\nq,x,50,4\nq,x,90,2",
    { "x 50": 4, "x 90": 2 },
  ],
  ["levels under one name", "participant,stimulus,family,level,rating\np,x,a,1,4\np,x,a,2,2", { "x 1": 4, "x 2": 2 }],
  [
    "the items of a listening test, after one of training",
    "session_uuid,trial_id,rating_stimulus,rating_score\nu,training,x,9\nu,one,x,60\nu,two,x,40",
    { "x one": 60, "x two": 40 },
  ],
  ["codes for no answer", `${LONG}${FOUR}r,x,-1\nr,y,99`, MEANS],
  ["dummy trials", "participant,stimulus,rating,trial_type\np,z,1,dummy\np,x,2,main", { x: 2 }],
  ["rejected work", "WorkerId,AssignmentStatus,video,rating\nA,Approved,x,2\nB,Rejected,x,5", { x: 2 }],
  ["each participant's total", `${LONG}${FOUR}p,Total,7\nq,Total,7`, MEANS],
  ["a row with no name", `${LONG}${FOUR},,14`, MEANS],
  ["a column of hours", "participant,hours gaming,x,y\np,3,2,5\nq,9,3,4", MEANS],
  ["a rater's name that comes again", "stimulus,Ann,Ann,Bo\nx,1,1,4", { x: 2 }],
  ["the same in rows", "rater,x,y\nAnn,1,1\nAnn,1,1\nBo,4,4", { x: 2, y: 2 }],
  ["counts under numbers", "stimulus,1,2,3,4,5\nx,0,1,1,0,0\ny,0,0,0,1,1", MEANS],
  ["a wide table with a condition", "participant,condition,x,y\np,1,2,5\nq,2,3,4", MEANS],
  [
    "a column whose name needs quotation marks",
    `participant,stimulus,it's (the) "$screen",rating\np,x,a,2\np,x,b,4`,
    { "x a": 2, "x b": 4 },
  ],
  ["choices", "winner,loser\nx,y\nx,y\ny,x", { x: 2, y: 1 }],
  ["choices by key", "subject,left,right,choice\np,x,y,f\nq,y,x,j\nr,x,y,j", { x: 2, y: 1 }],
])("%s: the first advice that can be followed with a click gives the right numbers", async (_, text, numbers) => {
  let settings = {};
  let outcome = await outcomeOf(text, settings);
  do {
    const remedies = remediesIn(messagesOf(outcome));
    expect(remedies.map(({ text }) => text).join()).not.toMatch(/--[a-z]/);
    settings = remedies.find(({ apply }) => apply).apply(settings);
    outcome = await outcomeOf(text, settings);
  } while (outcome.error && !settings.choiceCodes && settings.layout === "pairs");
  expect(numbersOf(outcome)).toEqual(numbers);
});

test("advice that leaves something open names the control, and a choice offers both", () => {
  expect(withRemedies("Name it (--column participant=NAME).")).toEqual([
    "Name it ",
    [{ text: "use “Participant”" }],
    ".",
  ]);
  expect(withRemedies("--benchmark: f has no stimulus z")).toEqual(["Hidden benchmark: f has no stimulus z"]);
  const ranges = remediesIn(["say which (--range 1..5 or 1..7)"]).map(({ apply }) => optionsOf(apply({})).scale);
  expect(ranges).toEqual([
    { min: 1, max: 5 },
    { min: 1, max: 7 },
  ]);
});

test("the command line has a flag for each setting", () => {
  const settings = {
    stimulus: "a+b",
    rating: "c",
    layout: "pairs",
    header: "2",
    choiceCodes: "f,j",
    namesakes: true,
    where: ["d!=e"],
    min: "0,5",
    max: "5",
    excludeFlagged: ["bt500"],
  };
  expect(flagsOf(settings).join(" ")).toBe(
    "--column stimulus=a+b --scale c --pairs --header 2 --choice-codes f,j --namesakes --where d!=e --range 0.5..5 --exclude-flagged bt500",
  );
});

test("a folder gives its tables, and names the rest", async () => {
  const texts = {
    "ann.csv": "stimulus,rating\nx,2",
    "day 2/bo.csv": "stimulus,rating\nx,3",
    "ann.log": "",
    ".DS_Store": "",
  };
  const chosen = chosenFiles(Object.entries(texts).map(([path, text]) => fileOf(text, path, `data/${path}`)));
  const { results, preview } = await analyseChosenFiles(chosen, {});
  expect(chosen.paths).toEqual(["data"]);
  expect(results.counts).toEqual({ Participants: 2, Stimuli: 1, Ratings: 2 });
  expect(results.notes).toContain("Did not read ann.log.");
  expect(preview.meanings).toEqual(["stimulus", "rating", "participant"]);
});
