import { resolve } from "node:path";
import { writeBackup } from "@/lib/server/database/backup";
import { askServer, withDatabase } from "@/lib/server/maintenance";
import { readSettings } from "@/lib/server/settings";
import { databaseName } from "./database-name";

export async function backupCommand(file: string, { data }: { data: string }): Promise<void> {
  const settings = readSettings(process.env);
  const [folder, path] = [resolve(data), resolve(file)];
  const written =
    (await askServer(settings, folder, "writeBackup", path)) ??
    (await withDatabase(settings, folder, (pool) => writeBackup(path, pool)));
  console.log(`Wrote ${written}. It holds recruitment ids and password hashes: keep it private.`);
  console.log(`It is a copy of ${databaseName(settings, folder)}.`);
}
