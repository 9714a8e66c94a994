import { fstatSync, fsyncSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";

/** The part of Emscripten's file system that PGlite leaves without an fsync. */
interface NodeFileSystem {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd?: number }) => number };
    tryFSOperation: (operation: () => void) => void;
  };
}

// Windows cannot sync a folder, and nor can some file systems elsewhere. A real PostgreSQL lets that pass too.
const CANNOT_SYNC_FOLDERS = /^(EPERM|EACCES|EBADF|EINVAL|EISDIR|ENOTSUP)$/;

function sync(descriptor: number): void {
  try {
    fsyncSync(descriptor);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (!CANNOT_SYNC_FOLDERS.test(code) || !fstatSync(descriptor).isDirectory()) throw error;
  }
}

/** Opens a database whose commits reach the disk. As shipped, PGlite never calls fsync. */
export async function openDurable(folder: string): Promise<PGlite> {
  const database = await PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...["fsync=on", "wal_sync_method=fsync", "TimeZone=UTC"].flatMap((setting) => ["-c", setting]),
    ],
  });
  const { NODEFS } = database.Module as unknown as NodeFileSystem;
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) NODEFS.tryFSOperation(() => sync(nfd));
    return 0;
  };
  return database;
}
