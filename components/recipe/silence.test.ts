import { expect, test } from "vitest";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";
import { silenceWarning } from "./silence";

const circle = { seconds: 1, leadInSeconds: 1, drive: { kind: "circle", radius: 50, speed: 30 } };
const spatial = (threshold) => ({ ...circle, sender: { kind: "spatial", threshold } });

test.each([
  ["a threshold that is never reached", spatial(100), /^A sends no packet/],
  ["a network that loses all", { ...spatial(1), network: { loss: 1 } }, /^A loses every packet/],
  ["a scheme that sends", spatial(1), /^$/],
  ["the benchmark", circle, /^$/],
])("the warning for %s", async (_, input, expected) => {
  const recipe = recipeSchema.parse(input);
  expect(silenceWarning("A", recipe, await simulate(recipe)) ?? "").toMatch(expected);
});
