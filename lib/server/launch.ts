import { PrismaPg } from "@prisma/adapter-pg";
import { startCompute } from "./compute/pool";
import type { Connection } from "./database/connect";
import { connect } from "./database/connect";
import { migrate } from "./database/migrate";
import { PrismaClient } from "./generated/client";
import { createLog } from "./log";
import { PACKAGE_ROOT } from "./package-root";
import type { InstalledPlugin } from "./plugins/installed";
import { runtime, setRuntime } from "./runtime";
import { newSecret, sha256 } from "./secrets";
import type { ServerSettings } from "./settings";

// Requests queue for the embedded database's one connection, and waiting is better than failing.
const TRANSACTION_PATIENCE_MS = 60_000;

export interface Launched {
  connection: Connection;
  stop: () => Promise<void>;
}

/** Opens and migrates the database, and makes the runtime available to the rest of lib/server. */
export async function launch(
  settings: ServerSettings,
  dataFolder: string,
  plugins: readonly InstalledPlugin[] = [],
): Promise<Launched> {
  const log = createLog(settings);
  const connection = await connect(settings, dataFolder, log);
  try {
    const { pool, schema, location } = connection;
    await migrate(pool, schema);
    const prisma = new PrismaClient({
      adapter: new PrismaPg(pool, { schema }),
      transactionOptions: { maxWait: TRANSACTION_PATIENCE_MS, timeout: TRANSACTION_PATIENCE_MS },
    });
    await prisma.setting.createMany({ data: { key: "secret", value: newSecret() }, skipDuplicates: true });
    const { value: secret } = await prisma.setting.findUniqueOrThrow({ where: { key: "secret" } });
    const { compute, stop: stopCompute } = startCompute();
    const installation = sha256(secret + location).slice(0, 8);
    setRuntime({ settings, prisma, pool, compute, plugins, log, secret, installation, packageRoot: PACKAGE_ROOT });
    return {
      connection,
      async stop() {
        await runtime().dispatcher?.stop();
        await stopCompute();
        await connection.close();
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
