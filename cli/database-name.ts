import type { ServerSettings } from "@/lib/server/settings";

/** Commands say which database they used, since a shell often lacks the server's DATABASE_URL. */
export function databaseName({ DATABASE_URL }: ServerSettings, folder: string): string {
  return DATABASE_URL ? "the database at DATABASE_URL" : folder;
}
