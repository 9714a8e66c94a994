import { existsSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { unpackEmptyDatabase } from "../first-start/empty-database";
import { onCrash } from "./crashes";
import { openDurable } from "./durable";
import type { EmbeddedOptions } from "./embedded";
import { gatherLongMessagesOnce } from "./long-messages";

// pg replaces a connection after an error, and the old one may not have closed yet.
const MOST_CONNECTIONS = 16;

const { folder, socket } = workerData as EmbeddedOptions;
if (!existsSync(folder)) await unpackEmptyDatabase(folder);
const database = await openDurable(folder);
// This ends only the thread, and its owner starts another.
onCrash(database, () => process.exit(1));
gatherLongMessagesOnce();
const server = new PGLiteSocketServer({ db: database, path: socket, maxConnections: MOST_CONNECTIONS });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await database.close();
  process.exit(0);
});
parentPort?.postMessage("ready");
