import type pg from "pg";
import type { Logger } from "pino";
import type { Compute } from "./compute/pool";
import type { PrismaClient } from "./generated/client";
import type { InstalledPlugin } from "./plugins/installed";
import type { ServerSettings } from "./settings";

export interface Dispatcher {
  wake: () => void;
  /** Ends the turns under way, and frees their jobs for another process. */
  stop: () => Promise<void>;
}

/** What the launcher owns and the whole process shares. */
export interface Runtime {
  settings: ServerSettings;
  prisma: PrismaClient;
  /** The connections that Prisma uses. */
  pool: pg.Pool;
  /** Only in a process that takes jobs. */
  dispatcher?: Dispatcher;
  compute: Compute;
  /** Those that the operator named at start. */
  plugins: readonly InstalledPlugin[];
  log: Logger;
  /** Signs cookies and keys hashes. It is kept in the database, so every process has the same one. */
  secret: string;
  /** The same in every process of one installation, and different in any other. */
  installation: string;
  /** The folder that Ghostlap is installed in. */
  packageRoot: string;
}

// This module is bundled twice, by esbuild for the launcher and by Next for the app, so the two meet on a global.
const RUNTIME = Symbol.for("ghostlap.runtime");
const holder = globalThis as { [RUNTIME]?: Runtime };

export function setRuntime(value: Runtime): void {
  holder[RUNTIME] = value;
}

export function runtime(): Runtime {
  const value = holder[RUNTIME];
  if (!value) throw new Error("Start the app with `ghostlap serve`, which opens its database.");
  return value;
}

/**
 * Never call this inside a transaction: the embedded database has one connection, and the transaction holds it.
 * The client is the launcher's copy, which knows neither the app's `Prisma.sql` fragments nor its `Prisma.DbNull`.
 */
export function database(): PrismaClient {
  return runtime().prisma;
}
