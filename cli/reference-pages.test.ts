import { expect, test } from "vitest";
import { z } from "zod";
import { fieldsOf, fieldTable, jsonSchemaOf } from "@/scripts/reference/fields";
import { markdownOf, REFERENCE_PAGES, RENEW_COMMAND } from "@/scripts/reference/pages";

for (const [name, page] of Object.entries(REFERENCE_PAGES)) {
  test(`docs/${name}.md says what the declarations say. To renew it: ${RENEW_COMMAND}`, async () => {
    await expect(markdownOf(page())).toMatchFileSnapshot(`../docs/${name}.md`);
  });
}

test.each(["columns", "commands"])("all that docs/%s.md lists has a description", (name) => {
  expect(markdownOf(REFERENCE_PAGES[name]()).match(/^.*\| \.? \|$/gm)).toBeNull();
});

test("a field is listed with its values, its default and the kinds that have it", () => {
  const id = z.string().describe("Either a | or b.");
  const kinds = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("a"), id, size: z.number().min(0).max(5000).default(2).meta({ unit: "m" }) }),
    z.object({ kind: z.literal("b"), id, every: z.int().min(1).nullable().optional() }),
  ]);
  expect(
    fieldTable(fieldsOf(jsonSchemaOf(z.array(kinds))))
      .split("\n")
      .slice(2),
  ).toEqual([
    "| `kind` | `a` or `b`; required | Which kind it is. |",
    "| `id` | text; required | Either a \\| or b. |",
    "| `size` | 0 to 5,000 m; default `2` | Only if `kind` is `a`. |",
    "| `every` | a whole number from 1 or `null` | Only if `kind` is `b`. |",
  ]);
});
