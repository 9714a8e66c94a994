import type { z } from "zod";
import type { StudyRole } from "@/lib/api/declaration";
import { type bundleQuerySchema, type figuresSchema, USUAL_DETAIL } from "@/lib/api/results";
import { codebook, type DataFile, datasetDescription, readme } from "@/lib/results/data-set";
import type { Disclosure } from "@/lib/results/disclosure";
import { EXPORTED_TRIAL_FIELDS } from "@/lib/results/export-tables";
import { hasLevels, lookupOutcomes } from "@/lib/results/lookup";
import { csvLine } from "@/lib/tables/write-csv";
import { tableAsCsv } from "@/lib/tables/write-table";
import { ghostlapVersion } from "@/lib/version";
import type { Deflated } from "../compute/deflated";
import type { PackedPage } from "../compute/packed-page";
import { download } from "../http/download";
import { conflict, forbidden } from "../http/errors";
import { storedTextOfVersion } from "../protocols/stored";
import { readPage, throughPages } from "../results/pages";
import { resultsOfPages, writeMethods } from "../results/results";
import { compactPages, laneFor, type Snapshot, takeSnapshot } from "../results/snapshot";
import { testsOf } from "../results/tests";
import { database, runtime } from "../runtime";
import { readAnalysisLog } from "../studies/analysis-plan";
import type { Study } from "../studies/study";
import { describeDisclosure, withholding } from "./disclosure";
import { chartsOf, FIGURES_FOLDER, figureEntries } from "./figures";
import { type ZipEntry, zipStream } from "./zip";

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

type Content = string | Uint8Array;

/** A file that is small enough to be compressed in one piece. */
function whole(path: string, content: Content | (() => Promise<Content>)): ZipEntry {
  async function* pieces(): AsyncGenerator<Deflated> {
    yield await runtime().compute("deflated", typeof content === "function" ? await content() : content, {
      lane: "short",
    });
  }
  return [path, pieces];
}

async function* dataPages(
  snapshot: Snapshot,
  seen: PackedPage[],
  byRule: ReadonlyMap<string, string>,
  file: DataFile,
  wanted: Disclosure,
): AsyncGenerator<Deflated> {
  const request = {
    name: file.name,
    versions: snapshot.versions,
    ...(await withholding(snapshot, snapshot.versions, file.columns, wanted)),
    byRule,
    otherVersions: [],
  };
  yield await runtime().compute("deflated", csvLine(request.columns ?? []));
  const pages = throughPages(snapshot.pages, async ({ ids }, at) => {
    const page = await readPage(ids, EXPORTED_TRIAL_FIELDS[file.name]);
    return runtime().compute("deflatedPage", { ...request, page, asOf: seen[at] });
  });
  for await (const pieces of pages) yield* pieces;
}

/** Each is written as it was hashed, from the stored text and not from today's schema. */
async function protocolFiles({ studyId, versions }: Snapshot): Promise<ZipEntry[]> {
  const where = { studyId, number: { in: versions.map(({ number }) => number) } };
  const stored = await database().version.findMany({ where, omit: { protocol: true }, orderBy: { number: "asc" } });
  const nameOf = ({ number }: { number: number }) => `protocol-v${number}.json`;
  const asHashed = async (id: string) => runtime().compute("hashedText", await storedTextOfVersion(id));
  return [
    ...stored.map((version) => whole(`materials/${nameOf(version)}`, () => asHashed(version.id))),
    whole("materials/protocols.sha256", stored.map((version) => `${version.hash}  ${nameOf(version)}\n`).join("")),
  ];
}

/** It says on which day each change was made, but not by whom. */
async function planFiles({ studyId, analysis, analysisRevision }: Snapshot): Promise<ZipEntry[]> {
  const log = (await readAnalysisLog(studyId)).slice(0, analysisRevision);
  const changes = log.map(({ at, changes }) => ({ day: at.slice(0, "YYYY-MM-DD".length), changes }));
  return log.length > 0 ? [whole("documentation/analysis-plan.json", json({ plan: analysis, changes }))] : [];
}

/** A Psych-DS data set. Its data and its results are of one moment, even while people are taking the study. */
export async function bundle(
  { study, role, note }: { study: Study; role: StudyRole; note: (detail: string) => void },
  query: z.output<typeof bundleQuerySchema>,
  { figures, drawnFrom }: z.output<typeof figuresSchema> = { figures: [] },
): Promise<Response> {
  if (query.recruitmentIds && role === "viewer") throw forbidden("Only an editor may export recruitment ids.");
  note(
    `${query.stage}${describeDisclosure(query, USUAL_DETAIL)}${query.recruitmentIds ? ", with recruitment ids" : ""}`,
  );
  const snapshot = await takeSnapshot(study.id, query);
  const { versions } = snapshot;
  if (versions.length === 0) throw conflict("not-opened", "There is no data set until the study has been opened.");
  if (drawnFrom !== undefined && drawnFrom !== snapshot.key) {
    throw conflict(
      "data-changed",
      "The data changed after the figures were drawn. Try again, or close the study first.",
    );
  }
  const seen = await compactPages(snapshot);
  const held = await resultsOfPages(snapshot, seen, { hidesRareAnswers: !query.rareAnswers });
  const { overview: results, json: resultsJson, byRule } = held;
  const tests = await testsOf(snapshot, held, seen);
  const tables = await runtime().compute("everyTableAsCsv", resultsJson, laneFor(snapshot));
  const files = await runtime().compute("dataFilesOf", {
    slug: study.slug,
    stage: query.stage,
    versions,
    wanted: query,
  });
  const dataSet = { title: study.title, results, versions, files, release: ghostlapVersion() };
  const lookups: ZipEntry[] = [];
  for (const scale of hasLevels(results) ? lookupOutcomes(results) : []) {
    const text = await runtime().compute("lookupJson", { title: study.title, results, versions, scale });
    lookups.push(whole(`results/lookup-${scale.id}.json`, `${text}\n`));
  }
  const supplied = new Map(figures.map(({ name, svg }) => [`${FIGURES_FOLDER}/${name}.svg`, svg]));
  const charts = query.figures ? await chartsOf(snapshot, held, tests) : [];
  const entries: ZipEntry[] = [
    whole("dataset_description.json", json(datasetDescription(dataSet))),
    whole("README.md", readme(dataSet)),
    ...files.map((file): ZipEntry => [file.path, () => dataPages(snapshot, seen, byRule, file, query)]),
    whole("documentation/codebook.csv", tableAsCsv(codebook(dataSet))),
    whole("documentation/methods.md", `${await writeMethods(snapshot, results, tests)}\n`),
    ...(await planFiles(snapshot)),
    ...(await protocolFiles(snapshot)),
    whole("results/results.json", async () => Buffer.concat([resultsJson, Buffer.from("\n")])),
    ...lookups,
    ...(await runtime().compute("testFilesOf", { ...dataSet, tests })).map(([path, text]) => whole(path, text)),
    ...tables.map(({ name, bytes }) => whole(`results/tables/${name}.csv`, bytes)),
    ...figureEntries(charts, query.stage).filter(([path]) => !supplied.has(path)),
    ...[...supplied].map(([path, svg]) => whole(path, svg)),
  ];
  return download(`${study.slug}-${query.stage}.zip`, "application/zip", zipStream(entries));
}
