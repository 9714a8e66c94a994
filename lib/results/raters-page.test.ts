import { expect, test } from "vitest";
import { pageOfRaters, RATERS_PER_PAGE } from "./raters-page";

const names = Array.from({ length: 2 * RATERS_PER_PAGE + 1 }, (_, at) => `p-${at}`);
const flagged = [...names.filter((_, at) => at % 7 === 0), "rated nothing"].map((participant) => ({ participant }));
const results = {
  scales: { accuracy: { participants: Object.fromEntries(names.map((name) => [name, { ratings: 1 }])) } },
  choices: {},
  screening: { flagged },
};

test("each rater and each flag is on exactly one page, and every page counts all the flags", () => {
  const pages = [1, 2, 3].map((page) => pageOfRaters(results, page));
  const listed = pages.map((page) => Object.keys(page.results.scales.accuracy.participants));
  expect(listed.map(({ length }) => length)).toEqual([RATERS_PER_PAGE, RATERS_PER_PAGE, 1]);
  expect(listed.flat().sort()).toEqual(names.toSorted());
  const flags = pages.flatMap((page) => page.results.screening.flagged);
  expect([flags.length, new Set(flags)]).toEqual([flagged.length, new Set(flagged)]);
  expect(pages.map(({ paging }) => paging)).toEqual([1, 2, 3].map((page) => ({ page, pages: 3, flagged: 144 })));
});

test("a page past the end is the last, even with nobody", () => {
  expect(pageOfRaters(results, 9).paging.page).toBe(3);
  expect(pageOfRaters({ scales: {}, choices: {}, screening: { flagged: [] } }, 2).paging).toEqual({
    page: 1,
    pages: 1,
    flagged: 0,
  });
});
