import type { FileHandle } from "node:fs/promises";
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

const UPLOADS_PER_PAGE = 50;
const WITH_OWNER = { user: { select: { name: true } } };

function asUpload(row: Prisma.UploadGetPayload<{ include: typeof WITH_OWNER }>): Upload {
  const { id, name, assetHash: asset, user, createdAt } = row;
  const checked = fromJson<Pick<Upload, "settings" | "summary">>(row.settings);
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

async function check(researcher: Researcher, file: UploadedFile, signal?: AbortSignal): Promise<Prisma.InputJsonValue> {
  return asJson(await runtime().compute("checkUpload", file, readingOf(file.content, researcher, signal)));
}

/** If a file fails its kind's check, or the signal aborts during the checks, nothing is stored. */
export async function addUploads(
  researcher: Researcher,
  files: readonly UploadedFile[],
  signal?: AbortSignal,
): Promise<Upload[]> {
  const checked = [];
  for (const file of files) checked.push({ ...file, settings: await check(researcher, file, signal) });
  for (const { content } of files) await storeAsset(content);
  const uploads: Upload[] = [];
  for (const { content, ...entry } of checked) {
    const data = { ...entry, assetHash: content.hash, userId: researcher.userId };
    uploads.push(asUpload(await database().upload.create({ data, include: WITH_OWNER })));
  }
  return uploads;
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
    return check(researcher, { kind, name, settings, content });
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
