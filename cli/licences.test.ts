import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { groupBy } from "@/lib/arrays";
import { bundledPackages } from "../scripts/licences.js";

test("docs/licences.md names every package that Ghostlap ships or loads, under its licence", async () => {
  const groups = [...groupBy(await bundledPackages(), ({ licence }) => licence)].sort(([a], [b]) => a.localeCompare(b));
  const sections = groups.map(
    ([licence, own]) => `## ${licence}\n\n${own.map(({ name }) => `\`${name}\``).join(", ")}\n`,
  );
  const page = `# Licences

Ghostlap is under the [MIT licence](../LICENSE). These are the packages whose code it bundles or loads. The built package has
their versions and notices in \`dist/third-party-licences.txt\`. PGlite contains PostgreSQL, which is under the PostgreSQL
Licence. To bring this page up to date, run \`npx vitest run --project unit licences --update\`.

${sections.join("\n")}`;
  await expect(page).toMatchFileSnapshot("../docs/licences.md");
});

test("the citation is of this version", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(readFileSync("CITATION.cff", "utf8")).toContain(`\nversion: ${version}\n`);
});
