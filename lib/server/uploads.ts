import type { FileHandle } from "node:fs/promises";
import { InputError } from "@/lib/input-error";
import type { Upload, UploadKind, UploadPage } from "@/lib/replication/traces/library/uploads";
import type { Researcher } from "./accounts/researcher";
import type { UploadedFile } from "./compute/check-upload";
import { SHORT_WORK_BYTES } from "./compute/lanes";
import type { ComputeOptions } from "./compute/pool";
import { asJson, fromJson } from "./database/json";
import { assetSize, readPieces, storeAsset } from "./files/pieces";
import { type Extent, spool, withScratchFile } from "./files/scratch";
import type { Prisma } from "./generated/client";
import { notFound } from "./http/errors";
import { database, runtime } from "./runtime";
import { storeVideoFacts } from "./video/stored";

const UPLOADS_PER_PAGE = 50;
const WITH_OWNER = { user: { select: { name: true } } };

type Findings = Pick<Upload, "settings" | "summary" | "video" | "notes">;

function asUpload(row: Prisma.UploadGetPayload<{ include: typeof WITH_OWNER }>): Upload {
  const { id, name, assetHash: asset, user, createdAt } = row;
  const checked = fromJson<Findings>(row.settings);
  const kind = row.kind as UploadKind;
  return { id, kind, name, asset, ...checked, owner: user?.name ?? null, createdAt: createdAt.toISOString() };
}

function visibleTo({ isOwner, userId }: Researcher): Prisma.UploadWhereInput {
  return isOwner ? {} : { userId: userId ?? "" };
}

/** A large file takes several times its size to read, so the server reads one at a time, and researchers take turns. */
export function readingOf({ length }: Extent, { label }: Researcher, signal?: AbortSignal): ComputeOptions {
  return { lane: length > SHORT_WORK_BYTES ? "file" : "short", owner: label, signal };
}

async function check(researcher: Researcher, file: UploadedFile, signal?: AbortSignal): Promise<Findings> {
  const { kind, content } = file;
  if (kind === "video") throw new InputError("A video has no settings.");
  return runtime().compute("checkUpload", { ...file, kind }, readingOf(content, researcher, signal));
}

async function addEntry(
  researcher: Researcher,
  { kind, name, content }: UploadedFile,
  found: Findings,
): Promise<Upload> {
  const entry = { kind, name, assetHash: content.hash, userId: researcher.userId };
  // A folder that is dropped again, once one of its videos has been mended, must not double the others.
  const same = found.video && (await database().upload.findFirst({ where: entry, include: WITH_OWNER }));
  return asUpload(
    same ?? (await database().upload.create({ data: { ...entry, settings: asJson(found) }, include: WITH_OWNER })),
  );
}

/**
 * If a file fails its kind's check, or the signal aborts during the checks, nothing is stored. A video is stored without
 * its tags, and so under another hash.
 */
export function addUploads(
  researcher: Researcher,
  files: readonly UploadedFile[],
  signal?: AbortSignal,
): Promise<Upload[]> {
  return withScratchFile(async ({ fd: descriptor }) => {
    const checked: [UploadedFile, Findings][] = [];
    let end = 0;
    for (const file of files) {
      if (file.kind !== "video") {
        checked.push([file, await check(researcher, file, signal)]);
        continue;
      }
      // It is given no signal: the thread writes to the scratch file, which must not be closed under it.
      const request = { ...file, to: { descriptor, start: end } };
      const { content, ...found } = await runtime().compute("checkVideo", request, {
        lane: "video",
        owner: researcher.label,
      });
      signal?.throwIfAborted();
      end += content.length;
      checked.push([
        { ...file, content },
        { settings: {}, summary: null, ...found },
      ]);
    }
    for (const [{ content }, { video }] of checked) {
      await storeAsset(content);
      if (video) await storeVideoFacts(content.hash, video);
    }
    const uploads: Upload[] = [];
    for (const [file, found] of checked) uploads.push(await addEntry(researcher, file, found));
    return uploads;
  });
}

export async function isInLibrary(researcher: Researcher, assetHash: string): Promise<boolean> {
  return (await database().upload.count({ where: { ...visibleTo(researcher), assetHash } })) > 0;
}

export async function listUploads(
  researcher: Researcher,
  { kind, page }: { kind?: UploadKind; page: number },
): Promise<UploadPage> {
  const rows = await database().upload.findMany({
    where: { ...visibleTo(researcher), kind },
    include: WITH_OWNER,
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
    skip: (page - 1) * UPLOADS_PER_PAGE,
    take: UPLOADS_PER_PAGE + 1,
  });
  return { uploads: rows.slice(0, UPLOADS_PER_PAGE).map(asUpload), hasMore: rows.length > UPLOADS_PER_PAGE };
}

async function findUpload(researcher: Researcher, id: string): Promise<Upload> {
  const row = await database().upload.findFirst({ where: { id, ...visibleTo(researcher) }, include: WITH_OWNER });
  if (!row) throw notFound("upload");
  return asUpload(row);
}

/** Recipes hold their own copy of the settings, so none of them changes. */
export async function changeUpload(
  researcher: Researcher,
  id: string,
  changes: { name?: string; settings?: unknown },
): Promise<Upload> {
  const { kind, asset, name: oldName } = await findUpload(researcher, id);
  const { name = oldName, settings } = changes;
  const checkAgain = async (file: FileHandle): Promise<Prisma.InputJsonValue> => {
    const content = await spool(readPieces(asset, 0, await assetSize(asset)), file);
    return asJson(await check(researcher, { kind, name, settings, content }));
  };
  await database().upload.updateMany({
    where: { id },
    data: { name, settings: settings ? await withScratchFile(checkAgain) : undefined },
  });
  return findUpload(researcher, id);
}

/** The asset stays, since a study may name it. */
export async function removeUpload(researcher: Researcher, id: string): Promise<Upload> {
  const upload = await findUpload(researcher, id);
  await database().upload.deleteMany({ where: { id } });
  return upload;
}
