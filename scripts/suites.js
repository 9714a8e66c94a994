// `npm test` must stay quick, so of the tests that need a server it runs only those listed here. Any other, and so any
// new one, belongs to `npm test -- --slow`. A test runner that is started by itself runs both.

/** @param {string[]} names */
const serverTests = (...names) => names.map((name) => `tests/database/${name}.test.ts`);

/** @param {string[]} names */
const browserTests = (...names) => names.map((name) => `e2e/${name}.spec.ts`);

const QUICK = {
  database: serverTests("access", "participants", "results-bundle", "studies"),
  browser: browserTests("admin", "participant", "results"),
};

/** Of the unit tests it is the other way round: these few are slow. */
const SLOW_UNIT = [
  "cli/train.test.ts",
  "components/scene/{culling,picture}.test.ts",
  "lib/rehearsal/rehearse.test.ts",
  "lib/replication/properties.test.ts",
  "lib/replication/traces/reading/self-check.test.ts",
  "lib/tables/xlsx-sources.test.ts",
];

/** What CI always adds to the quick suite. It runs every server test on PostgreSQL, and only these on the embedded database too. */
const ALWAYS_IN_CI = {
  database: ["tests/embedded/*.test.ts", ...serverTests("faults")],
  browser: browserTests("adaptive", "driving", "field-faults-storage", "groups", "plugins"),
};

/**
 * @param {keyof typeof QUICK | "unit"} kind
 * @returns {{ only?: string[], except: string[] }} The files of the suites that GHOSTLAP_SUITES asks for.
 */
export function chosenFiles(kind) {
  const wanted = process.env.GHOSTLAP_SUITES;
  if (!wanted) return { except: [] };
  if (kind === "unit") return wanted === "quick" ? { except: SLOW_UNIT } : { only: SLOW_UNIT, except: [] };
  if (wanted === "quick") return { only: QUICK[kind], except: [] };
  if (wanted === "ci") return { only: ALWAYS_IN_CI[kind], except: [] };
  return { except: [...QUICK[kind], ...(wanted === "after-ci" ? ALWAYS_IN_CI[kind] : [])] };
}
