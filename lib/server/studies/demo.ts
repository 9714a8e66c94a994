import { itemAt } from "@/lib/arrays";
import { clipsToBake } from "../compute/baking-plan";
import { protocolText } from "../compute/protocols";
import { demoProtocol, readDemoClips } from "../first-start/demo-clips";
import { isHttpError } from "../http/errors";
import { storeBaked } from "../jobs/bake-clip";
import { finishOpening } from "../jobs/bake-version";
import { database } from "../runtime";
import { createStudy } from "./create";
import { startOpening, waitUntilOpen } from "./open";
import { DEMO, findStudy, isDemo, type Study } from "./study";

const PATIENCE_SECONDS = 60;

async function hasHadNoStudy(): Promise<boolean> {
  if ((await database().study.count()) > 0) return false;
  return (await database().auditEvent.count({ where: { deletedStudy: { not: null } } })) === 0;
}

/** Call it before the workers start, or one of them would bake the clips that the build has made. */
export async function createDemoOnce(): Promise<void> {
  if (!(await hasHadNoStudy())) return;
  try {
    const protocol = demoProtocol();
    const demo = await createStudy({ ...DEMO, protocol: protocolText(protocol) }, null);
    const { version } = await startOpening(demo, "live");
    const { id } = await database().version.findFirstOrThrow({ where: { studyId: demo.id }, select: { id: true } });
    const baked = readDemoClips();
    for (const [index, clip] of clipsToBake(protocol).entries()) await storeBaked(id, clip, itemAt(baked, index));
    await finishOpening(demo.id, version);
  } catch (error) {
    // Another process, starting at the same moment, made it first.
    if (!isHttpError(error)) throw error;
  }
}

/** The demo, for as long as it is open. */
export async function openDemo(): Promise<Study | null> {
  const demo = await findStudy({ slug: DEMO.slug });
  if (!demo || !isDemo(demo)) return null;
  const isOpening = demo.nextVersion !== null;
  return demo.status === "open" || (isOpening && (await waitUntilOpen(demo, PATIENCE_SECONDS))) ? demo : null;
}
