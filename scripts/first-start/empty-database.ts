import { packEmptyDatabase } from "@/lib/server/first-start/empty-database";

process.stdout.write(await packEmptyDatabase());
