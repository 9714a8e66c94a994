import type { z } from "zod";
import type { StudyRole } from "@/lib/api/declaration";
import { type bundleQuerySchema, type figuresSchema, USUAL_DETAIL } from "@/lib/api/results";
import { codebook, type DataFile, dataFiles, datasetDescription, readme } from "@/lib/results/data-set";
import type { Disclosure } from "@/lib/results/disclosure";
import { EXPORTED_TRIAL_FIELDS } from "@/lib/results/export-tables";
import { hasLevels } from "@/lib/results/lookup";
import { csvLine } from "@/lib/tables/write-csv";
import { tableAsCsv } from "@/lib/tables/write-table";
import { ghostlapVersion } from "@/lib/version";
import type { PackedPage } from "../compute/packed-page";
import { download } from "../http/download";
import { conflict, forbidden } from "../http/errors";
import { storedTextOfVersion } from "../protocols/stored";
import { readPage, throughPages } from "../results/pages";
import { resultsOfPages, writeMethods } from "../results/results";
import { compactPages, type Snapshot, takeSnapshot } from "../results/snapshot";
import { database, runtime } from "../runtime";
import { readAnalysisLog } from "../studies/analysis-plan";
import type { Study } from "../studies/study";
import { describeDisclosure, withholding } from "./disclosure";
import { type ZipEntry, zipStream } from "./zip";

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function* dataPages(
  snapshot: Snapshot,
  seen: PackedPage[],
  byRule: ReadonlyMap<string, string>,
  file: DataFile,
  wanted: Disclosure,
): AsyncGenerator<string | Uint8Array> {
  const request = {
    name: file.name,
    versions: snapshot.versions,
    ...(await withholding(snapshot, snapshot.versions, file.columns, wanted)),
    byRule,
    otherVersions: [],
  };
  yield csvLine(request.columns ?? []);
  yield* throughPages(snapshot.pages, async ({ ids }, at) => {
    const page = await readPage(ids, EXPORTED_TRIAL_FIELDS[file.name]);
    return runtime().compute("exportPage", { ...request, page, asOf: seen[at] });
  });
}

/** Each is written as it was hashed, from the stored text and not from today's schema. */
async function protocolFiles({ studyId, versions }: Snapshot): Promise<ZipEntry[]> {
  const where = { studyId, number: { in: versions.map(({ number }) => number) } };
  const stored = await database().version.findMany({ where, omit: { protocol: true }, orderBy: { number: "asc" } });
  const nameOf = ({ number }: { number: number }) => `protocol-v${number}.json`;
  async function* asHashed(id: string): AsyncGenerator<Uint8Array> {
    yield await runtime().compute("hashedText", await storedTextOfVersion(id));
  }
  return [
    ...stored.map((version): ZipEntry => [`materials/${nameOf(version)}`, () => asHashed(version.id)]),
    ["materials/protocols.sha256", stored.map((version) => `${version.hash}  ${nameOf(version)}\n`).join("")],
  ];
}

/** It says on which day each change was made, but not by whom. */
async function planFiles({ studyId, analysis, analysisRevision }: Snapshot): Promise<ZipEntry[]> {
  const log = (await readAnalysisLog(studyId)).slice(0, analysisRevision);
  const changes = log.map(({ at, changes }) => ({ day: at.slice(0, "YYYY-MM-DD".length), changes }));
  return log.length > 0 ? [["documentation/analysis-plan.json", json({ plan: analysis, changes })]] : [];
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
  const {
    overview: results,
    json: whole,
    byRule,
  } = await resultsOfPages(snapshot, seen, { hidesRareAnswers: !query.rareAnswers });
  const tables = await runtime().compute("everyTableAsCsv", whole);
  const files = dataFiles(study.slug, results, versions, query);
  const dataSet = { title: study.title, results, versions, files, release: ghostlapVersion() };
  const lookups: ZipEntry[] = [];
  for (const scale of hasLevels(results) ? results.scaleDefinitions : []) {
    const text = await runtime().compute("lookupJson", { title: study.title, results, versions, scale });
    lookups.push([`results/lookup-${scale.id}.json`, `${text}\n`]);
  }
  const entries: ZipEntry[] = [
    ["dataset_description.json", json(datasetDescription(dataSet))],
    ["README.md", readme(dataSet)],
    ...files.map((file): ZipEntry => [file.path, () => dataPages(snapshot, seen, byRule, file, query)]),
    ["documentation/codebook.csv", tableAsCsv(codebook(dataSet))],
    ["documentation/methods.md", `${await writeMethods(snapshot, results)}\n`],
    ...(await planFiles(snapshot)),
    ...(await protocolFiles(snapshot)),
    ["results/results.json", Buffer.concat([whole, Buffer.from("\n")])],
    ...lookups,
    ...tables.map(({ name, bytes }): ZipEntry => [`results/tables/${name}.csv`, bytes]),
    ...new Map(figures.map(({ name, svg }) => [`results/figures/${name}.svg`, svg])),
  ];
  return download(`${study.slug}-${query.stage}.zip`, "application/zip", zipStream(entries));
}
