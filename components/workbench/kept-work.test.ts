import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldOf, switchOption } from "@/components/forms/fields";
import { entryOf } from "@/components/library/entry-of";
import { withAdditions } from "@/lib/design/additions";
import { emptyProtocol } from "@/lib/design/empty";
import { levelPaths } from "@/lib/design/families";
import { presetProtocol } from "@/lib/design/presets";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { recipeSchema } from "@/lib/replication/recipe";
import { runSweep } from "@/lib/replication/sweep";
import { sweepSchema } from "@/lib/replication/sweep-plan";
import { fragmentOf, readFragment } from "./address";
import { benchSchema, withRecipe } from "./bench";
import { EXAMPLES } from "./examples";
import { replacing } from "./kept-setup";
import { asFamily, sweptFamilies } from "./sweep-families";
import { sweepOf } from "./sweep-of";

const driven = { seconds: 2, drive: { kind: "circle", radius: 33 } };
const vary = [
  { path: "sender.threshold", values: [2, 0.1, 0.5] },
  { path: "network.loss", values: [0, 0.1] },
];
const bench = benchSchema.parse({
  replicas: [
    { name: "mine", recipe: { ...driven, sender: { kind: "spatial", threshold: 2 } }, vary },
    { recipe: driven },
    { recipe: { ...driven, sender: { kind: "logged" } } },
  ],
  sampling: { seeds: 1 },
});
const recipesOf = ({ replicas }) => replicas.map(({ recipe }) => recipe);

test("any tour of the scenarios, with a reload at each, ends with the drive and schemes that it began with", () => {
  const choice = fieldOf(recipeSchema);
  const check = (tour) => {
    let now = bench;
    for (const option of [...tour, choice.options[0]]) {
      const { recipe } = now.replicas[0];
      if (option.fields.get("scenario").value === recipe.scenario) continue;
      now = readFragment(fragmentOf(withRecipe(now, 0, switchOption(choice, recipe, option))));
    }
    expect(recipesOf(now)).toEqual(recipesOf(bench));
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...choice.options), { maxLength: 4 }), check), {
    seed: 1,
    numRuns: 40,
  });
});

test("the user's settings can be returned to after any number of examples", () => {
  const toured = EXAMPLES.reduce((setup, example) => replacing(setup, example.bench), { bench, earlier: null });
  expect(toured.earlier).toBe(bench);
  expect(replacing(toured, bench)).toEqual({ bench, earlier: null });
});

test("chosen points of a sweep become a family whose levels are the values in its clips", async () => {
  const families = sweptFamilies((await runSweep(sweepSchema.parse(sweepOf(bench)))).points);
  expect(families.map(({ name, unit, direction }) => [name, unit, direction])).toEqual([
    ["mine, loss 0%", "m", "falling"],
    ["mine, loss 10%", "m", "falling"],
  ]);
  const { label: _, points, ...settings } = families[1];
  const additions = asFamily(settings, [points[0], points[2]]);
  const view = presetProtocol("blenders").view;
  const protocol = protocolSchema.parse(withAdditions(emptyProtocol(), additions, view));
  expect(protocol).toMatchObject({ view, families: [settings] });
  expect(protocol.conditions.map(({ level, clips }) => [level, clips[0].network.loss])).toEqual([
    [0.1, 0.1],
    [2, 0.1],
  ]);
  expect(levelPaths(protocol.conditions)).toEqual(["sender.threshold"]);

  const paper = presetProtocol("thresholds");
  const named = (name) => asFamily({ ...settings, name, direction: "rising" }, [points[0]]);
  expect(withAdditions(paper, named("spatial"), view)).toMatchObject({ view: paper.view, families: paper.families });
  expect(() => withAdditions(paper, named("time-space"), view)).toThrow("has levels in m·s");
  expect(() => withAdditions(protocol, additions, view)).toThrow("already has a condition named");
});

test("of two entries of one file, the one with the recipe's settings is named", () => {
  const entry = (id, settings) => ({ id, asset: "file", settings: { road: true, ...settings } });
  const uploads = [entry("late", { fromSeconds: 30 }), entry("early", { fromSeconds: 0, toSeconds: 25 })];
  const named = (settings) => entryOf(uploads, { asset: "file", road: true, ...settings }, "late");
  expect(named({ fromSeconds: 0, toSeconds: 25 })).toEqual({ entry: uploads[1], isChanged: false });
  expect(named({ fromSeconds: 30 })).toEqual({ entry: uploads[0], isChanged: false });
  expect(named({ fromSeconds: 0, toSeconds: 25, road: false })).toEqual({ entry: uploads[1], isChanged: true });
  expect(named({ asset: "another" }).entry).toBeUndefined();
});
