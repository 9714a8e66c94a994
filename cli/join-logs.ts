import { InputError, parseInput } from "@/lib/input-error";
import { openLog } from "@/lib/replication/traces/logs/read-log";
import { writeLog } from "@/lib/replication/traces/logs/write-log";
import { logSettingsSchema } from "@/lib/replication/traces/settings";
import { readInputFile, refuseOverwriting, writeOutputFile } from "./files";
import { printJson, warn } from "./print";

export interface JoinOptions {
  server?: string;
  joined?: string;
  clockOffset?: number;
  json?: boolean;
}

/** Aligns a client's log with the server's, and writes them as one. */
export async function joinLogs(client: string, settings: unknown, options: JoinOptions): Promise<void> {
  const { server, joined, clockOffset } = options;
  if (!server) throw new InputError("--joined and --clock-offset need the server's file (--server)");
  refuseOverwriting([client, server], { "--joined": joined });
  const named = async (name: string) => ({ name, bytes: await readInputFile(name) });
  const log = await openLog(await named(client), parseInput(logSettingsSchema, settings), {
    server: await named(server),
    clockOffset,
    withCamera: true,
  });
  if (joined) await writeOutputFile(joined, writeLog(log));
  const { seconds, alignment, warnings } = log;
  for (const warning of warnings) warn(warning);
  if (options.json) return printJson({ seconds, cars: log.cars.map(({ name }) => name), alignment, warnings });
  const shared = `${seconds.toFixed(2)} s of ${log.cars.length === 1 ? "one car" : `${log.cars.length} cars`}`;
  console.log(`${alignment?.sentence}\n`);
  console.log(
    joined
      ? `Wrote ${shared} to ${joined}. Upload it, or let "ghostlap trace" print a recipe for it.`
      : `The two files share ${shared}. To write them as one log, add --joined FILE.csv.`,
  );
}
