import { existsSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { VIEWS } from "@/components/results/study-page";
import { addressOfLink, fileOfPage, isAttachment, MANUAL_INDEX } from "@/lib/manual/addresses";
import { HELP, helpFor, TOPICS } from "@/lib/manual/help";
import { ManualPage } from "./manual-page";

const draw = (file: string, text = readFileSync(file, "utf8")) =>
  renderToStaticMarkup(<ManualPage file={file} text={text} />);

test("every link from the app names a page of the manual, and a heading on it", () => {
  const links = [...Object.values(HELP), ...Object.values(TOPICS)].map((link) => link.slice(1).split("#"));
  for (const page of new Set(links.map(([name]) => name))) {
    const file = page === "" ? MANUAL_INDEX : fileOfPage(page);
    const headings = readFileSync(file, "utf8").match(/^#+ .*/gm);
    const ids = [...draw(file, headings.join("\n")).matchAll(/<h\d id="([^"]+)"/g)].map(([, id]) => id);
    for (const [, heading] of links.filter(([name, id]) => name === page && id)) expect(ids, file).toContain(heading);
  }
});

test("every researcher's page, and every view of results, has a part of the manual", () => {
  const pages = readdirSync("app/admin", { recursive: true, encoding: "utf8" })
    .map((file) => `/${file.replaceAll("\\", "/")}`)
    .filter((file) => /.\/page\.tsx$/.test(file) && !file.startsWith("/manual/"))
    .map((file) => `/admin${file.replace(/(\/\[\[.*)?\/page\.tsx$/, "").replace(/\[\w+\]/g, "1f")}`);
  expect(pages.length).toBeGreaterThan(10);
  expect(pages.filter((page) => helpFor(page) === "")).toEqual([]);
  expect(Object.keys(VIEWS).filter((view) => !(`/studies/[id]/results/${view}` in HELP))).toEqual(["answer"]);
  expect(helpFor("/admin")).toBe("");
  expect(helpFor("/admin/studies/new")).toBe(HELP["/studies/new"]);
  expect(helpFor("/admin/studies/1f/sessions/ab-cd/3")).toBe(HELP["/studies/[id]/sessions"]);
  expect(helpFor("/admin/library/drive")).toBe(HELP["/library/drive"]);
});

test.each([
  ["check.md#the-json", "docs/logs.md", "/lab/admin/manual/check#the-json"],
  ["README.md", "docs/logs.md", "/lab/admin/manual"],
  ["../README.md", "docs/logs.md", "/lab/admin/manual/about"],
  ["docs/api.md", "CONTRIBUTING.md", "/lab/admin/manual/api"],
  ["images/clip.png", "docs/clips.md", "/lab/admin/manual/files/docs/images/clip.png"],
  ["../examples/loggers/demo.cpp", "docs/logs.md", "/lab/admin/manual/files/examples/loggers/demo.cpp"],
  ["#links", "docs/logs.md", "#links"],
  ["https://example.org/a.md", "docs/logs.md", "https://example.org/a.md"],
  ["../lib/limits.ts", "docs/logs.md", null],
])("under a sub-path, %s in %s leads to %s", (link, file, address) => {
  expect(addressOfLink(link, file, "/lab")).toBe(address);
});

test("every picture in the manual is one that the app serves", () => {
  const files = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
  const pictures = files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/!\[[^\]]*\]\(([^)]+)\)/g)].map(([, link]) =>
      addressOfLink(link, file, ""),
    ),
  );
  expect(pictures.length).toBeGreaterThan(5);
  expect(pictures.filter((address) => !existsSync(String(address).replace("/admin/manual/files/", "")))).toEqual([]);
});

test("tables are drawn, comments are not, and a link to source code is plain text", () => {
  const html = draw("docs/a.md", "# A\n\n<!-- note -->\n\n| B |\n| - |\n| [code](../lib/limits.ts) |");
  expect(html).toContain("<td>code</td>");
  expect(html).not.toContain("note");
});

test("a long page lists its sections, by the ids that they have", () => {
  const html = draw("docs/a.md", "# A\n\n## B\n\n### C\n\n## C\n\n## `d.e`\n\n## F");
  const found = (pattern: RegExp) => [...html.matchAll(pattern)].map(([, id]) => id);
  expect(found(/href="#([^"]+)"/g)).toEqual(["b", "c-1", "de", "f"]);
  expect(found(/<h2 id="([^"]+)"/g)).toEqual(["b", "c-1", "de", "f"]);
  expect(draw("docs/a.md", "# A\n\n## B")).not.toContain("<nav");
});

test("no name reaches a file outside the manual", () => {
  const part = fc.constantFrom("docs", "images", "examples", "..", ".", "", ".env", "a.png", "..\\a.png", "LICENSE");
  fc.assert(
    fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
      const path = parts.join("/");
      if (isAttachment(path)) expect(path).toMatch(/^(LICENSE|(docs\/images|examples)\/([a-zA-Z]+\/)*a\.png)$/);
      expect(fileOfPage(path) ?? "docs/a.md").toMatch(/^docs\/[a-z]+\.md$/);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
