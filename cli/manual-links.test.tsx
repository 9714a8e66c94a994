import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import { expect, test } from "vitest";

const INDEX = "docs/README.md";
const DOCS = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));

/** Names headings as GitHub does: a second one with the same words ends in -1. */
function anchorsOf(headings: string[]): string[] {
  const names = headings.map((html) =>
    html
      .replace(/<[^>]+>|&[#\w]+;/g, "")
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name}-${earlier}`;
  });
}

function readPage(file: string, text: string) {
  const html = renderToStaticMarkup(<Markdown>{text}</Markdown>);
  const found = (pattern: RegExp) => [...html.matchAll(pattern)].map(([, match]) => match);
  const links = found(/<(?:a href|img src)="([^"]*)"/g)
    .filter((link) => !/^(https?|mailto):/.test(link))
    .map((link) => {
      const [path, anchor] = decodeURI(link).split("#");
      return { link, anchor, target: path ? posix.join(posix.dirname(file), path) : file };
    });
  return { file, links, anchors: anchorsOf(found(/<h\d>(.*?)<\/h\d>/gs)) };
}

const PAGES = ["README.md", "CONTRIBUTING.md", ...DOCS].map((file) => readPage(file, readFileSync(file, "utf8")));

const brokenLinks = ({ file, links }) =>
  links
    .filter(({ target, anchor }) =>
      anchor === undefined
        ? !existsSync(target)
        : !PAGES.find((page) => page.file === target)?.anchors.includes(anchor),
    )
    .map(({ link }) => `${file}: ${link}`);

test("every link and picture in the manual leads to a file, and every anchor to a heading", () => {
  expect(PAGES.flatMap(brokenLinks)).toEqual([]);
});

test("a missing page, picture or heading is found, also in a table, and code holds no links", () => {
  const text = "[a](gone.md) ![b](gone.png) [c](api.md#errors) `[d](code.md)`\n\n| A |\n| - |\n| [e](api.md#gone) |";
  expect(brokenLinks(readPage("docs/a.md", text))).toEqual([
    "docs/a.md: gone.md",
    "docs/a.md: gone.png",
    "docs/a.md: api.md#gone",
  ]);
});

test("the index lists every page, and every picture is shown somewhere", () => {
  const targetsOf = (pages) => pages.flatMap(({ links }) => links.map(({ target }) => target));
  const listed = targetsOf(PAGES.filter(({ file }) => file === INDEX));
  expect(DOCS.filter((file) => file !== INDEX && !listed.includes(file))).toEqual([]);
  const shown = targetsOf(PAGES);
  expect(readdirSync("docs/images").filter((name) => !shown.includes(`docs/images/${name}`))).toEqual([]);
});
