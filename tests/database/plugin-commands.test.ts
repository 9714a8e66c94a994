import { rmSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import recipe from "@/examples/plugin/recipe.json";
import plan from "@/examples/plugin/sweep.json";
import { simulate, sweep } from "@/lib/replication";
import {
  faultyModule,
  faultyProgram,
  ghostlap,
  programFlag,
  protocolFor,
  recipeFor,
  SMOOTHER,
  userFolder,
} from "../support/plugins";

const { path, write } = userFolder();
afterAll(() => rmSync(path, { recursive: true }));
const own = write("own.json", recipeFor({ kind: "own" }));
let files = 0;
const asModule = (fault) => ["--plugin", write(`${files++}.js`, faultyModule("own", fault))];
const asProgram = (fault) => programFlag("own", write(`${files++}.cjs`, faultyProgram(fault)));

test("the commands print what the library gives, for the manual's example", async () => {
  const plugins = [(await import(SMOOTHER)).default];
  const printed = async (...args) => JSON.parse((await ghostlap(...args, "--json", "--plugin", SMOOTHER)).stdout);
  expect(await printed("simulate", "examples/plugin/recipe.json")).toEqual(
    (await simulate(recipe, { plugins })).measures,
  );
  expect(await printed("sweep", "examples/plugin/sweep.json")).toEqual(await sweep(plan, { plugins }));
  const protocol = write("protocol.json", protocolFor({ kind: "my-smoother" }));
  expect(await printed("rehearse", protocol, "--studies", "5", "--largest", "8")).toMatchObject({ simulated: true });
});

test("a module and a program that draw alike measure alike, and what they log stays out of the JSON", async () => {
  const module = await ghostlap("simulate", own, "--json", ...asModule('console.log("hello");'));
  const program = await ghostlap("simulate", own, "--json", ...asProgram('console.error("hello");'));
  expect(JSON.parse(program.stdout)).toEqual(JSON.parse(module.stdout));
  expect([module.stderr, program.stderr]).toEqual(Array(2).fill("hello\n".repeat(26)));
});

test.concurrent.each([
  [asModule('throw new Error("oops");'), "threw an error at clip time 0.5 s: Error: oops (line 4)"],
  [asModule("for (;;);"), "gave no answer within 5 s at clip time 0.5 s"],
  [asModule("process.exit(3);"), "exited with code 3 at clip time 0.5 s"],
  [asModule("return null;"), "gave no pose at clip time 0.5 s: it gave null"],
  [asProgram("for (;;);"), "gave no answer within 5 s at clip time 0.5 s"],
  [asProgram('writeSync(2, "oops"); process.exit(3);'), "exited with code 3 at clip time 0.5 s: oops"],
  [asProgram("process.exit(0);"), "exited with code 0 at clip time 0.5 s"],
  [
    asProgram('writeSync(1, "1,5 2 3\\n");'),
    'gave no pose at clip time 0.5 s: expected 3 to 8 numbers, and got "1,5 2 3"',
  ],
  [asProgram('writeSync(1, "1 2 3\\n");'), "gave more answers than it was asked for"],
  [asProgram('for (;;) writeSync(1, "1".repeat(999));'), "wrote a line without an end at clip time 0.5 s"],
])("a plug-in's failure is named, with its time: %#", async (flags, message) => {
  const { code, stdout, stderr } = await ghostlap("simulate", own, "--json", ...flags);
  expect(stderr).toContain(`ghostlap: the plug-in "own" ${message}`);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
});

test.each([
  [[], 'own.json, line 15: receiver: no plug-in declares the receiver "own" (none is loaded)'],
  [["--plugin", "missing.js"], "cannot read missing.js"],
  [["--plugin", write("syntax.js", "export default {")], "syntax.js: it cannot be loaded: SyntaxError"],
  [["--plugin", write("none.js", "export const a = 1;")], "none.js: expected a default export"],
  [["--plugin", write("imports.js", 'import "./other.js";')], "imports.js: a plug-in is one file"],
  [["--plugin", write("exits.js", "process.exit(1);")], "exits.js: it exited with code 1 as it was loaded"],
  [[...asModule(""), ...asProgram("")], 'two plug-ins declare the receiver "own"'],
  [["--program", "own"], "expected KIND=COMMAND"],
  [["--program", 'own="a b'], "a quote is not closed"],
  [["--program", "own=./missing"], "./missing: there is no such program"],
  [programFlag("own", write("chatty.cjs", 'console.log("Hello")')), 'must answer "describe" with one line of JSON'],
])("a plug-in that cannot be loaded is refused: %#", async (flags, message) => {
  const { code, stderr } = await ghostlap("simulate", own, ...flags);
  expect(stderr).toContain(message);
  expect(code).toBe(2);
});
