import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import type { Logger } from "pino";
import { InputError } from "@/lib/input-error";
import { type FolderLock, lockFolder } from "./folder-lock";
import { removeSocket, socketPath } from "./socket-path";

export interface EmbeddedOptions {
  folder: string;
  socket: string;
}

export interface Embedded {
  lock: FolderLock;
  openSocket: () => Socket;
  stop: () => Promise<void>;
}

// Node 20 optimises a wasm function after so little use that a start spends seconds on code that only a start runs.
// Postgres has a few huge functions that each take a second or so to optimise, so it is held back for longer.
const WASM_WORK_BEFORE_OPTIMISING = { postgres: 400_000_000, others: 50_000_000 };

/** It holds for the wasm programs that are started from here on, in any thread. */
function optimiseWasmAfter(work: number): void {
  setFlagsFromString(`--wasm-tiering-budget=${work}`);
}

/** pg can name neither a socket of our choosing nor a Windows pipe, so it is given one that knows where to go. */
function socketTo(path: string, ready: Promise<unknown>): Socket {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  return Object.assign(socket, { connect: () => void ready.then(() => connect({ path })) });
}

export function databaseFolder(dataFolder: string): string {
  return join(dataFolder, "postgres");
}

async function startThread(options: EmbeddedOptions): Promise<Worker> {
  removeSocket(options.socket);
  optimiseWasmAfter(WASM_WORK_BEFORE_OPTIMISING.postgres);
  const thread = new Worker(new URL("./embedded-worker.js", import.meta.url), { workerData: options });
  const stopped = once(thread, "exit").then(([code]) => Promise.reject(new Error(`it stopped with status ${code}`)));
  try {
    await Promise.race([once(thread, "message"), stopped]);
  } catch (error) {
    throw new InputError(`cannot open the database in ${options.folder}: ${(error as Error).message}`);
  }
  optimiseWasmAfter(WASM_WORK_BEFORE_OPTIMISING.others);
  return thread;
}

/** Keeps a thread running. A new one recovers all that was committed, and connections wait until it has. */
async function keepRunning(options: EmbeddedOptions, log: Logger): Promise<Omit<Embedded, "lock">> {
  let isStopping = false;
  let running: Promise<{ thread: Worker; ended: Promise<unknown> }>;
  const start = async (): typeof running => {
    const thread = await startThread(options);
    thread.on("error", ({ message }) => log.error({ cause: message }, "the database has crashed"));
    return { thread, ended: new Promise((resolve) => thread.once("exit", resolve)).then(restart) };
  };
  const restart = (): void => {
    if (isStopping) return;
    log.error("the embedded database has stopped, and is being started again");
    running = start();
    running.then(
      () => log.info("the embedded database is running again"),
      ({ message }: Error) => {
        log.fatal({ cause: message }, "the embedded database cannot be started again, so Ghostlap stops");
        process.exit(1);
      },
    );
  };
  running = start();
  await running;
  const stop = async (): Promise<void> => {
    isStopping = true;
    const { thread, ended } = await running;
    thread.postMessage("stop");
    await ended;
  };
  return { openSocket: () => socketTo(options.socket, running), stop };
}

/** Runs Postgres in a thread of its own, so that its work never holds up a request's. */
export async function startEmbedded(dataFolder: string, log: Logger): Promise<Embedded> {
  try {
    mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`cannot use ${dataFolder} as the data folder: ${(error as Error).message}`);
  }
  const lock = await lockFolder(dataFolder);
  const options: EmbeddedOptions = { folder: databaseFolder(dataFolder), socket: socketPath(dataFolder, "postgres") };
  const { openSocket, stop } = await keepRunning(options, log).catch((error: unknown) => {
    lock.release();
    throw error;
  });
  return { lock, openSocket, stop: () => stop().then(lock.release) };
}
