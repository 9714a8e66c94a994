import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@/lib/input-error";
import { restoreBackup } from "@/lib/server/database/restore";
import { withDatabase } from "@/lib/server/maintenance";
import { readSettings } from "@/lib/server/settings";
import { databaseName } from "./database-name";

export async function restoreCommand(file: string, { data }: { data: string }): Promise<void> {
  const settings = readSettings(process.env);
  if (!existsSync(file)) throw new InputError(`there is no file ${file}`);
  const folder = resolve(data);
  await withDatabase(settings, folder, (pool, schema) => restoreBackup(file, pool, schema));
  console.log(`Restored ${file} into ${databaseName(settings, folder)}.`);
}
