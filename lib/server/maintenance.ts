import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type pg from "pg";
import { InputError } from "@/lib/input-error";
import { createResetLink } from "./accounts/links";
import { writeBackup } from "./database/backup";
import { connect } from "./database/connect";
import { reachOwner } from "./database/folder-lock";
import { createLog } from "./log";
import type { ServerSettings } from "./settings";

// The embedded database has one owner at a time, so the command line asks a running server to do these for it.
const TASKS = { createResetLink: (email) => createResetLink(email), writeBackup } satisfies Record<
  string,
  (argument: string, pool: pg.Pool) => Promise<string>
>;

type TaskName = keyof typeof TASKS;
type Reply = { result: string } | { failure: string };

// A request is one line, because a Windows pipe cannot be closed in one direction to mark its end.
// Ghostlap 0.1.0 waits for just that, so a server that has not acknowledged the line by this time is given it.
const ACKNOWLEDGEMENT_MS = 10_000;

/** The server's side: one request and one reply on the data folder's private socket. */
export async function answerMaintenance(socket: Socket, pool: pg.Pool): Promise<void> {
  let reply: Reply;
  try {
    const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
    const { task, argument }: { task: TaskName; argument: string } = JSON.parse((await lines.next()).value);
    socket.write(" ");
    reply = { result: await TASKS[task](argument, pool) };
  } catch (error) {
    reply = { failure: (error as Error).message };
  }
  socket.end(JSON.stringify(reply));
}

/** Null if no server holds the data folder, and the caller must open the database itself. */
export async function askServer(
  settings: ServerSettings,
  dataFolder: string,
  task: TaskName,
  argument: string,
): Promise<string | null> {
  if (settings.DATABASE_URL !== undefined) return null;
  if (!existsSync(dataFolder))
    throw new InputError(`there is no data folder ${dataFolder}. Name it with --data, or set DATABASE_URL.`);
  const owner = await reachOwner(dataFolder);
  if (!owner) return null;
  owner.write(`${JSON.stringify({ task, argument })}\n`);
  setTimeout(() => owner.bytesRead === 0 && owner.end(), ACKNOWLEDGEMENT_MS).unref();
  const answer = await text(owner).catch(() => "");
  const reply: Reply = answer.trim()
    ? JSON.parse(answer)
    : { failure: "the server is starting or stopping. Try again in a moment." };
  if ("failure" in reply) throw new InputError(reply.failure);
  return reply.result;
}

/** Opens the database as it is, without migrating it. */
export async function withDatabase<Result>(
  settings: ServerSettings,
  dataFolder: string,
  work: (pool: pg.Pool, schema: string) => Promise<Result>,
): Promise<Result> {
  const { pool, schema, close } = await connect(settings, dataFolder, createLog(settings));
  return work(pool, schema).finally(close);
}
