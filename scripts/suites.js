// `npm test` must stay quick, so of the tests that need a server it runs only those listed here. Any other, and so any
// new one, belongs to `npm test -- --slow`. A test runner that is started by itself runs both.

const QUICK = {
  database: [
    "access",
    "accounts",
    "analysis-plan",
    "participants",
    "results-bundle",
    "results-who-counts",
    "studies",
  ].map((name) => `tests/database/${name}.test.ts`),
  browser: ["admin", "participant", "results"].map((name) => `e2e/${name}.spec.ts`),
};

/**
 * @param {keyof typeof QUICK} kind
 * @returns {{ only?: string[], except: string[] }} The files of the suites that GHOSTLAP_SUITES asks for.
 */
export function chosenFiles(kind) {
  const wanted = process.env.GHOSTLAP_SUITES;
  return { only: wanted === "quick" ? QUICK[kind] : undefined, except: wanted === "slow" ? QUICK[kind] : [] };
}
