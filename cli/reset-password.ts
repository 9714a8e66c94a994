import { resolve } from "node:path";
import { createResetLink } from "@/lib/server/accounts/links";
import { builtBasePath } from "@/lib/server/base-path";
import { launch } from "@/lib/server/launch";
import { askServer } from "@/lib/server/maintenance";
import { readSettings } from "@/lib/server/settings";
import { databaseName } from "./database-name";

export async function resetPasswordCommand(email: string, { data }: { data: string }): Promise<void> {
  const settings = readSettings(process.env);
  const folder = resolve(data);
  const path =
    (await askServer(settings, folder, "createResetLink", email)) ??
    (await launch(settings, folder).then(({ stop }) => createResetLink(email).finally(stop)));
  console.error(`The account is in ${databaseName(settings, folder)}.`);
  console.error("This link sets a new password, once. Change its host and port if the server is elsewhere.");
  console.log(new URL(builtBasePath() + path, settings.PUBLIC_URL ?? "http://127.0.0.1:3000").href);
}
