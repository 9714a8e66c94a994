// `npm test` must stay quick, so of the tests that need a server it runs only those listed here. Any other, and so any
// new one, belongs to `npm test -- --slow`. A test runner that is started by itself runs both.

/** @param {string[]} names */
const serverTests = (...names) => names.map((name) => `tests/database/${name}.test.ts`);

const QUICK = {
  database: serverTests("access", "participants", "results-bundle", "studies"),
  browser: ["admin", "participant", "results"].map((name) => `e2e/${name}.spec.ts`),
};

/** Of the unit tests it is the other way round: these few are slow. */
const SLOW_UNIT = [
  "cli/train.test.ts",
  "components/scene/{culling,picture}.test.ts",
  "lib/rehearsal/rehearse.test.ts",
  "lib/replication/properties.test.ts",
  "lib/tables/xlsx-sources.test.ts",
];

/** CI runs every server test on PostgreSQL, and has time to repeat only these on the embedded database. */
const EMBEDDED_IN_CI = ["tests/embedded/*.test.ts", ...serverTests("faults")];

/**
 * @param {keyof typeof QUICK | "unit"} kind
 * @returns {{ only?: string[], except: string[] }} The files of the suites that GHOSTLAP_SUITES asks for.
 */
export function chosenFiles(kind) {
  const wanted = process.env.GHOSTLAP_SUITES;
  if (!wanted) return { except: [] };
  if (kind === "unit") return wanted === "quick" ? { except: SLOW_UNIT } : { only: SLOW_UNIT, except: [] };
  if (wanted === "quick") return { only: QUICK[kind], except: [] };
  return { only: wanted === "ci" && kind === "database" ? EMBEDDED_IN_CI : undefined, except: QUICK[kind] };
}
