import { fstatSync, fsyncSync } from "node:fs";
import { type Extension, PGlite } from "@electric-sql/pglite";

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

function addSync({ NODEFS }: NodeFileSystem): void {
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) NODEFS.tryFSOperation(() => sync(nfd));
    return 0;
  };
}

// Before Postgres starts, because recovery from a crash ends in a checkpoint that must reach the disk too.
const syncing: Extension = {
  name: "syncing",
  setup: async (_database, options) => ({ emscriptenOpts: { ...options, preRun: [...options.preRun, addSync] } }),
};

/** Opens a database whose commits reach the disk. As shipped, PGlite never calls fsync. */
export function openDurable(folder: string): Promise<PGlite> {
  return PGlite.create(folder, {
    extensions: { syncing },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...["fsync=on", "wal_sync_method=fsync", "TimeZone=UTC"].flatMap((setting) => ["-c", setting]),
    ],
  });
}
