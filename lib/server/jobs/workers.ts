import { continueReplays, giveUpReplay } from "../driving/replay-job";
import { forgetUnfinishedAssets } from "../files/pieces";
import { forgetExpiredLimits } from "../http/rate-limit";
import { continueFill, giveUpFill } from "../rehearsal/fill-job";
import { database, runtime } from "../runtime";
import { bakeNextVersion, giveUpOpening } from "./bake-version";
import { startDispatcher, type Work } from "./dispatcher";
import { releaseAll } from "./queue";

const HOUSEKEEPING_MS = 5 * 60_000;

async function keepHouse(): Promise<void> {
  await forgetExpiredLimits();
  await forgetUnfinishedAssets();
  // The embedded database has no background processes to do these for it.
  if (runtime().settings.DATABASE_URL !== undefined) return;
  await database().$executeRaw`VACUUM (ANALYZE) "Session", "RateLimit", "Job"`;
  await database().$executeRaw`CHECKPOINT`;
}

const OPENING: Work = {
  takeTurn: bakeNextVersion,
  giveUp: (studyId) => giveUpOpening(studyId, "Baking the clips failed. The server's log says why."),
};

const FILL: Work = {
  takeTurn: continueFill,
  giveUp: (studyId) => giveUpFill(studyId, "Making the simulated sessions failed. The server's log says why."),
};

const REPLAY: Work = { takeTurn: continueReplays, giveUp: giveUpReplay };

export async function startWorkers(): Promise<void> {
  const { log, settings } = runtime();
  if (settings.DATABASE_URL === undefined) await releaseAll();
  runtime().dispatcher = startDispatcher((task) =>
    task.startsWith("opening") ? OPENING : task === "replay" ? REPLAY : FILL,
  );
  setInterval(
    () => keepHouse().catch((error: Error) => log.warn({ cause: error.message }, "housekeeping failed")),
    HOUSEKEEPING_MS,
  ).unref();
}
