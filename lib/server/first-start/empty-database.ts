import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { unzipSync, zipSync } from "fflate";
import { move } from "../move";
import { PACKAGE_ROOT } from "../package-root";

// Postgres takes many seconds and most of a gigabyte to make an empty database, so the build makes one for all.

const PACKED = join(PACKAGE_ROOT, "dist", "empty-database.zip.br");

const REMOVAL = { recursive: true, force: true, maxRetries: 10 };

/** For the build. Three of its folders are nearly the same, which only compressing them as one makes use of. */
export async function packEmptyDatabase(): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), "ghostlap-empty-"));
  await (await PGlite.create(folder)).close();
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
    const path = join(folder, name);
    const entry = name.replaceAll(sep, "/");
    return statSync(path).isDirectory() ? [`${entry}/`, new Uint8Array()] : [entry, readFileSync(path)];
  });
  await rm(folder, REMOVAL);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(zipSync(Object.fromEntries(entries), { level: 0 }), { params });
}

/** It is made aside and then moved, so that an interrupted first start leaves no half-made database. */
export async function unpackEmptyDatabase(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, REMOVAL);
  const entries = Object.entries(unzipSync(brotliDecompressSync(readFileSync(PACKED), { chunkSize: 2 ** 20 })));
  const isFolder = (name: string): boolean => name.endsWith("/");
  for (const [name] of entries) if (isFolder(name)) mkdirSync(join(unfinished, name), { recursive: true, mode: 0o700 });
  for (const [name, bytes] of entries)
    if (!isFolder(name)) writeFileSync(join(unfinished, name), bytes, { mode: 0o600 });
  await move(unfinished, folder);
}
