import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PAPER_SCALES } from "@/lib/protocol/scales";
import { GHOSTLAP, startServer } from "../support/server";
import { openStudy, shortRecipe } from "../support/studies";
import { carefulRater, randomClicker, sharedParts, takeStudy, twoFamilies } from "./results-raters";

const PRIVATE = { id: "PROLIFIC-4711", comment: "My name is Ada", typed: "12 Elm Street", reason: "Ada's sister" };

let server: Awaited<ReturnType<typeof startServer>>;
let study: Awaited<ReturnType<typeof openStudy>>;
let files: Record<string, string>;
let withdrawn: Awaited<ReturnType<typeof takeStudy>>;

async function bundle(query = "&figures=false", body = undefined) {
  const answer = await server.admin.call(
    body ? "POST" : "GET",
    `${study.path}/bundle.zip?stage=simulated${query}`,
    body,
  );
  expect(answer.status).toBe(200);
  return Object.fromEntries(Object.entries(unzipSync(answer.bytes)).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

beforeAll(async () => {
  server = await startServer();
  const hidden = { name: "the driver's $own line", role: "hidden-benchmark", clips: [shortRecipe(undefined, 2)] };
  const protocol = twoFamilies(
    {
      exclude: ["inconsistency"],
      scales: [PAPER_SCALES[0], { ...PAPER_SCALES[1], labels: [..."ABCDEFG"] }],
      families: [{ name: "time-space", direction: "rising" }],
      questionnaires: { before: [{ kind: "text", id: "home", label: "Where do you live?" }] },
    },
    [hidden],
  );
  study = await openStudy(server, { protocol, stage: "simulated" });
  const sessions = [];
  for (let seed = 1; seed <= 10; seed++) {
    const rate = seed === 10 ? randomClicker(seed) : carefulRater(seed);
    const about = { before: { home: PRIVATE.typed }, body: { externalId: `${PRIVATE.id}-${seed}` } };
    sessions.push(await takeStudy(server, study, (trial) => ({ ...rate(trial), comment: PRIVATE.comment }), about));
  }
  await server.admin.patch(`${study.path}/sessions/${sessions[0].participant}`, {
    exclusion: { reason: PRIVATE.reason },
  });
  withdrawn = sessions[1];
  await withdrawn.api.post("/session/withdraw");
  files = await bundle("");
});
afterAll(() => server.stop());

test("is a Psych-DS data set, whose description names every column and no other", () => {
  const description = JSON.parse(files["dataset_description.json"]);
  expect(description).toMatchObject({ "@context": "https://schema.org/", "@type": "Dataset" });
  expect(description.name).toMatch(/simulated/);
  expect(description.description).toMatch(/^Simulated/);
  const dataPaths = Object.keys(files).filter((path) => path.startsWith("data/"));
  expect(dataPaths).toHaveLength(3);
  const columns = dataPaths.flatMap((path) => {
    expect(path).toMatch(/^data\/([a-z]+-[a-zA-Z0-9]+)(_[a-z]+-[a-zA-Z0-9]+)*_data\.csv$/);
    const [header, ...rows] = Papa.parse(files[path].trimEnd()).data;
    expect(new Set(header).size).toBe(header.length);
    expect(new Set(rows.map((row) => row.length))).toEqual(new Set([header.length]));
    return header;
  });
  expect(description.variableMeasured.map(({ name }) => name).sort()).toEqual([...new Set(columns)].sort());
  const codebook = Papa.parse(files["documentation/codebook.csv"].trimEnd(), { header: true }).data;
  expect(codebook.map(({ column }) => column)).toEqual(columns);
});

test("holds the protocol, byte for byte as it was hashed", async () => {
  const [{ hash }] = (await server.admin.get(`${study.path}/results?stage=simulated`)).versions;
  expect(createHash("sha256").update(files["materials/protocol-v1.json"]).digest("hex")).toBe(hash);
  expect(files["materials/protocols.sha256"]).toBe(`${hash}  protocol-v1.json\n`);
});

test("has a methods paragraph with the settings and counts that really ran", () => {
  for (const words of [
    "These ratings are simulated",
    "10 simulated raters",
    "1 withdrew, 1 had the session excluded by a researcher and 1 met an exclusion rule, which left 7",
    "the circle drive (radius 50 m; speed 30 m/s",
    "the spatial sender (spatial threshold 6, 7.5, 9 or 10.5 m)",
    "latency 200 ms",
    "11 test trials",
    "inconsistency was over 1.6 times the median",
  ]) {
    expect(files["documentation/methods.md"]).toContain(words);
  }
  expect(files["results/tables/exclusions.csv"]).toContain("spatial 6,9,1,1,7,simulated");
});

test("holds no recruitment id or free text unless asked, and never a withdrawn session", async () => {
  const found = (zip) => Object.keys(PRIVATE).filter((key) => Object.values(zip).join().includes(PRIVATE[key]));
  expect(found(files)).toEqual([]);
  expect(found(await bundle("&figures=false&freeText=true"))).toEqual(["comment", "typed", "reason"]);
  const withIds = await bundle("&figures=false&recruitmentIds=true");
  expect(found(withIds)).toEqual(["id"]);
  expect(Object.values(withIds).join()).not.toContain(withdrawn.participant);
});

test("gives the same numbers to the commands in its README", () => {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-bundle-"));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const { scales } = JSON.parse(files["results/results.json"]);
    const commands = files["README.md"].match(/(?<=^ {4}ghostlap ).*/gm);
    const printed = commands.map((command) =>
      JSON.parse(
        execFileSync("sh", ["-c", `"$0" "$1" ${command} --json`, process.execPath, GHOSTLAP], {
          cwd: folder,
          stdio: "pipe",
        }),
      ),
    );
    expect(printed.map(sharedParts)).toEqual([scales.smoothness, scales.accuracy].map(sharedParts));
    expect(printed[1].differences).toEqual(scales.accuracy.differences);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("has each figure in two widths and three formats, marked as simulated, with its caption", () => {
  for (const name of ["accuracy-curves", "smoothness-distribution", "accuracy-bandwidth", "continuous"]) {
    for (const stem of [`simulated-${name}`, `simulated-${name}-one-column`]) {
      const [pdf, svg, png] = ["pdf", "svg", "png"].map((format) => files[`results/figures/${stem}.${format}`]);
      expect([pdf.slice(1, 4), png.slice(1, 4)]).toEqual(["PDF", "PNG"]);
      expect(svg).toContain(">Simulated ratings<");
    }
    expect(files["results/figures/captions.md"]).toContain(`## simulated-${name}\n`);
  }
});

test("takes figures from the caller, but no stale ones and no path for a name", async () => {
  const figures = [{ name: "curves", svg: "<svg/>" }];
  expect(Object.entries(await bundle(undefined, { figures })).filter(([path]) => path.includes("figures/"))).toEqual([
    ["results/figures/curves.svg", "<svg/>"],
  ]);
  const post = async (body) =>
    (await server.admin.call("POST", `${study.path}/bundle.zip?stage=simulated`, body)).status;
  expect(await post({ figures, drawnFrom: "earlier" })).toBe(409);
  expect(await post({ figures: [{ name: "../curves", svg: "" }] })).toBe(400);
});
