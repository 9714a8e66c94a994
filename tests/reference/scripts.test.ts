import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join as joinPath } from "node:path";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { normal, randomStream } from "@/lib/maths/random";
import { methodOf } from "@/lib/methods";
import { PAPER_SCALES } from "@/lib/protocol/scales";
import { onScale, takeStudy } from "../database/results-raters";
import { adaptiveProtocol } from "../support/adaptive";
import { startServer } from "../support/server";
import {
  drivenAnswer,
  drivingProtocol,
  finish,
  join,
  openStudy,
  PLAYBACK,
  shortProtocol,
  shortRecipe,
} from "../support/studies";

// Each study is run on a real server. The scripts in its data set must then give the numbers that the data set holds.

const run = promisify(execFile);
/** Debian's, which has its pandas and statsmodels. */
const PYTHON = "/usr/bin/python3";

const SCHEME = 'my "scheme" é';
const SCHEMES = ["=1+1", "NA", 'a "b" \\ #\n") stop("é', "a b", "a.b"];
const GROUPS = [{ name: "-quick" }, { name: "slöw\u202e" }];

function grid(schemes) {
  return schemes.flatMap((scheme, at) =>
    [1, 4].map((level) => ({
      name: `${scheme} ${level}`,
      family: scheme,
      level,
      clips: [shortRecipe(level + at / 10)],
      factors: { [SCHEME]: scheme, function: level },
    })),
  );
}

const sides = (factor, first, second, where = {}) => ({
  first: { [factor]: first, ...where },
  second: { [factor]: second, ...where },
});
const quality = ({ family, level }) => 5.2 - 0.6 * level + 0.25 * SCHEMES.indexOf(family);
const choosing = (method) => ({ method, scales: methodOf({ method }).scales.usual, continuous: "off" });

async function withRaters(protocol, count, ratingsOf) {
  const study = await openStudy(server, { protocol, stage: "simulated" });
  const sessions = [];
  for (let seed = 1; seed <= count; seed++) {
    const random = randomStream(seed, "rater");
    const bias = 0.7 * normal(random);
    const rate = (trial) => ({ ratings: ratingsOf(trial, bias, random), continuous: [], playback: PLAYBACK });
    sessions.push(await takeStudy(server, study, rate));
  }
  return { ...study, sessions };
}

const STUDIES = {
  async ratings() {
    const slider = { kind: "slider", id: "feel", name: "Feel", question: "How was it?", low: "Bad", high: "Good" };
    const planned = {
      within: [SCHEME, "function"],
      between: ["group"],
      interactions: false,
      pairwise: [SCHEME],
      contrasts: [sides("function", 1, 4, { group: GROUPS[0].name }), sides(SCHEME, SCHEMES.slice(0, 2), "a b")],
      equivalences: [{ ...sides("group", GROUPS[0].name, GROUPS[1].name), margin: 1 }],
    };
    const protocol = shortProtocol({
      conditions: [...grid(SCHEMES), { name: "true", role: "hidden-benchmark", clips: [shortRecipe()] }],
      groups: GROUPS,
      repeats: 1,
      scales: [PAPER_SCALES[0], slider],
      preregistration: { tests: { smoothness: planned } },
    });
    const study = await withRaters(protocol, 16, (trial, bias, random) => ({
      smoothness: onScale(quality(trial) + bias + normal(random)),
      feel: Math.round(10 * (quality(trial) + bias) + 20 * random() + 10),
    }));
    await server.admin.patch(`${study.path}/sessions/${study.sessions[0].participant}`, {
      exclusion: { reason: "No" },
    });
    const quitter = await join(server, study);
    for (const { index } of quitter.trials.slice(0, 6))
      await quitter.api.put(`/session/trials/${index}`, {
        ratings: { smoothness: 1 + index, feel: 40 },
        continuous: [],
        playback: PLAYBACK,
      });
    const explored = {
      within: ["stimulus"],
      contrasts: [sides("group", GROUPS[0].name, GROUPS[1].name), sides("family", "NA", "=1+1")],
      equivalences: [{ ...sides("stimulus", "a b 1", "a.b 1"), margin: 8 }],
    };
    await server.admin.patch(study.path, { analysis: { tests: { feel: explored } } });
    return study;
  },
  detection: () =>
    withRaters(
      shortProtocol({ ...choosing("detection"), conditions: grid(SCHEMES.slice(0, 2)), repeats: 3 }),
      14,
      (trial, bias, random) => ({
        disturbed: random() < 0.45 + 0.1 * trial.level + 0.2 * bias ? trial.side : 3 - trial.side,
      }),
    ),
  pairs: () =>
    withRaters(
      shortProtocol({ ...choosing("pair"), conditions: grid(SCHEMES.slice(1, 3)) }),
      8,
      (trial, _, random) => ({
        better: random() < 0.9 - 0.15 * trial.level ? trial.side : 3 - trial.side,
      }),
    ),
  "pairs that fall into sets"() {
    const conditions = grid(SCHEMES.slice(0, 3));
    const names = conditions.map(({ name }) => name);
    const groups = [names.slice(0, 2), names.slice(2)].map((own, at) => ({ name: `set ${at}`, conditions: own }));
    // In the first set the lower level always wins.
    return withRaters(shortProtocol({ ...choosing("pair"), conditions, groups }), 8, (trial, _, random) => ({
      better: (trial.family === SCHEMES[0] ? trial.level === 1 : random() < 0.5) ? trial.side : 3 - trial.side,
    }));
  },
  /** It has more conditions than drivers, and nobody touches the car ahead. */
  async driving() {
    const [, { clips }, watched] = drivingProtocol().conditions;
    const delayed = [0, 100, 200, 400].map((controlDelayMs) => ({
      name: `late ${controlDelayMs}`,
      clips: [{ ...clips[0], controlDelayMs }],
    }));
    const meanGap = { within: ["stimulus"], contrasts: [sides("stimulus", "late 0", "late 400")] };
    const protocol = drivingProtocol({ conditions: [...delayed, watched], preregistration: { tests: { meanGap } } });
    const study = await openStudy(server, { protocol, stage: "simulated" });
    const random = randomStream(1, "drivers");
    for (let driver = 0; driver < 3; driver++)
      await finish(await join(server, study), (trial) => drivenAnswer(trial, { inputs: [[0, 0, random(), 0]] }));
    const isReplayed = async () =>
      (await server.admin.csv(`${study.path}/ratings.csv?stage=simulated`)).every(({ replay }) => replay !== "waiting");
    await vi.waitUntil(isReplayed, { timeout: 120_000, interval: 200 });
    return study;
  },
  async matching() {
    const ladders = { spatial: [0.5, 1], "time-space": [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3] };
    const adaptive = { procedure: "up-down", trials: 10, standards: ["spatial 0.5", "spatial 1"] };
    const study = await openStudy(server, {
      protocol: adaptiveProtocol("pair", adaptive, ladders, { groups: GROUPS }),
      stage: "simulated",
    });
    await server.admin.post(`${study.path}/simulated-sessions`, { participants: 14 });
    const isFilled = async () => (await server.admin.get(`${study.path}/simulated-sessions`)).progress === null;
    await vi.waitUntil(isFilled, { timeout: 120_000, interval: 200 });
    return study;
  },
};

/** The tables that each script must give. Only R fits the mixed models. */
const TABLES = {
  ratings: [
    ...["scores", "thresholds", "equivalents"].flatMap((name) => [`smoothness-${name}`, `feel-${name}`]),
    ...["anova", "cell-means", "rank-tests", "contrasts", "equivalence-tests"].flatMap((name) => [
      `smoothness-planned-${name}`,
      `feel-exploratory-${name}`,
    ]),
    ...["coefficients", "tests"].map((name) => `smoothness-planned-ordinal-${name}`),
  ],
  detection: [
    "scores",
    "thresholds",
    ...["cell-means", "rank-tests", "logistic-coefficients", "logistic-tests"].map((name) => `exploratory-${name}`),
  ].map((name) => `disturbed-${name}`),
  pairs: [
    "better-pair-scores",
    "better-exploratory-anova",
    "better-exploratory-cell-means",
    "better-exploratory-rank-tests",
    "better-exploratory-logistic-coefficients",
    "better-exploratory-logistic-tests",
  ],
  "pairs that fall into sets": ["better-pair-scores"],
  driving: [
    ...["scores", "planned-anova", "planned-rank-tests", "planned-contrasts"].map((name) => `meanGap-${name}`),
    "drivenMetres-exploratory-anova",
  ],
  matching: ["anova", "cell-means", "rank-tests"].map((name) => `better-exploratory-${name}`),
};

let server: Awaited<ReturnType<typeof startServer>>;
const root = mkdtempSync(joinPath(tmpdir(), "ghostlap-scripts-"));

beforeAll(async () => {
  server = await startServer();
  for (const [name, make] of Object.entries(STUDIES)) {
    const { bytes } = await server.admin.call("GET", `${(await make()).path}/bundle.zip?stage=simulated&figures=false`);
    for (const [path, content] of Object.entries(unzipSync(bytes))) {
      mkdirSync(dirname(joinPath(root, name, path)), { recursive: true });
      writeFileSync(joinPath(root, name, path), content);
    }
  }
}, 300_000);
afterAll(async () => {
  await server.stop();
  rmSync(root, { recursive: true });
});

/** Ghostlap's own numbers under the scripts' names, in the scripts' order unless the rows have names. */
function ourTables(study: string): Record<string, object[]> {
  const read = (path) => JSON.parse(readFileSync(joinPath(root, study, "results", path), "utf8"));
  const [results, tests] = [read("results.json"), read("tests/tests.json")];
  const pick = (rows, ...keys) => rows.map((row) => Object.fromEntries(keys.map((key) => [key, row[key]])));
  const tables = {};
  for (const { id, runs } of tests.variables) {
    const [rated, chosen] = [results.scales[id] ?? results.driving?.outcomes[id], results.choices[id]];
    tables[`${id}-scores`] = rated
      ? Object.entries(rated.stimuli).map(([stimulus, { n, mos, ci95 }]) => ({ stimulus, n, mean: mos, ci95 }))
      : chosen?.detected.map(({ stimulus, n, share }) => ({ stimulus, n, mean: share }));
    tables[`${id}-pair-scores`] = pick(chosen?.scores ?? [], "stimulus", "score");
    tables[`${id}-thresholds`] = (rated?.families ?? chosen?.detection)?.map(({ family, threshold }) => ({
      family,
      level: threshold.level,
    }));
    tables[`${id}-equivalents`] = rated?.equivalence.flatMap(({ from, to, rows }) =>
      rows.map(({ level, equivalent }) => ({ from, to, level, equivalent })),
    );
    for (const { standing, inference } of runs) {
      const [kind, model] = inference.ordinal ? ["ordinal", inference.ordinal] : ["logistic", inference.logistic];
      const own = {
        anova: pick(inference.anova, "df1", "df2", "F", "p", "pCorrected", "generalisedEta2"),
        "cell-means": inference.marginalMeans
          .at(-1)
          ?.means.map(({ levels, mean, low, high }) => ({ levels: levels.join(), mean, low, high })),
        "rank-tests": pick(
          inference.rankTests.filter(({ contrast }) => contrast === null),
          "p",
        ),
        contrasts: pick(inference.contrasts, "difference", "se", "df", "t", "p", "pHolm"),
        "equivalence-tests": pick(inference.equivalenceTests, "difference", "se", "df", "margin", "p"),
        [`${kind}-coefficients`]: model && pick([...model.cutPoints, ...model.coefficients], "estimate", "se"),
        [`${kind}-tests`]: model && pick(model.tests, "chiSquare", "df", "p"),
      };
      for (const [name, rows] of Object.entries(own)) tables[`${id}-${standing}-${name}`] = rows;
    }
  }
  return tables;
}

function expectAgreement(name: string, ours: object[], text: string): void {
  const theirs = Papa.parse(text.trimEnd(), { header: true, delimiter: "," }).data.map((row) => ({
    ...row,
    levels: Object.values(row).slice(0, -3).join(),
  }));
  const labels = Object.keys(ours[0]).filter((key) => typeof ours[0][key] === "string");
  const labelOf = (row) => JSON.stringify(labels.map((key) => row[key]));
  // Rows that have names are matched by them. The effects of an ANOVA come in an order of each package's own.
  const inOrder = (rows) =>
    rows.toSorted(
      name.endsWith("anova")
        ? (one, other) => one.F - other.F
        : (one, other) => Number(labelOf(one) > labelOf(other)) - Number(labelOf(one) < labelOf(other)),
    );
  expect(inOrder(theirs).map(labelOf), name).toEqual(inOrder(ours).map(labelOf));
  for (const [at, row] of inOrder(ours).entries()) {
    for (const [key, value] of Object.entries(row).filter(([each]) => !labels.includes(each))) {
      const found = inOrder(theirs)[at][key];
      if (value === null) expect(found, `${name} ${key} ${at}`).toBe("");
      else
        expect(Math.abs(Number.parseFloat(found) - value), `${name} ${key} ${at}: ${found} and ${value}`).toBeLessThan(
          1e-3,
        );
    }
  }
}

// One process runs every study's script, since loading the packages is most of the time.
const DRIVERS = {
  R: [
    "Rscript",
    `for (study in commandArgs(TRUE)) {
  setwd(study)
  source("analysis.R")
  for (name in names(results)) write.csv(results[[name]], paste0(name, ".R.csv"), row.names = FALSE, na = "")
  rm(list = ls())
}`,
  ],
  Python: [
    PYTHON,
    `import os, runpy, sys
for study in sys.argv[1:]:
    os.chdir(study)
    for name, table in runpy.run_path("analysis.py")["results"].items():
        table.to_csv(name + ".Python.csv", index=False)`,
  ],
};

describe.each(Object.keys(DRIVERS))("the script in %s", (language) => {
  let printed: string;
  beforeAll(async () => {
    const [command, driver] = DRIVERS[language];
    writeFileSync(joinPath(root, language), driver);
    printed = (
      await run(
        command,
        [language, ...Object.keys(STUDIES)].map((name) => joinPath(root, name)),
      )
    ).stdout;
  }, 300_000);

  test.each(Object.keys(STUDIES))("gives Ghostlap's numbers for a study of %s", (study) => {
    const ours = ourTables(study);
    for (const name of TABLES[study].filter((each) => language === "R" || !/-(ordinal|logistic)-/.test(each))) {
      expect(printed).toContain(`\n${name}\n`);
      expectAgreement(name, ours[name], readFileSync(joinPath(root, study, `${name}.${language}.csv`), "utf8"));
    }
  });
});
