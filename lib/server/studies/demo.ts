import { presetProtocol } from "@/lib/protocol/presets";
import type { Protocol } from "@/lib/protocol/schema";
import { isHttpError } from "../http/errors";
import { database } from "../runtime";
import { createStudy } from "./create";
import { startOpening, waitUntilOpen } from "./open";
import { findStudy, type Study } from "./study";

const DEMO = { title: "Demo: how does the car look?", slug: "demo" };
const PATIENCE_SECONDS = 60;
// The demo is for trying out, also on a machine with no graphics card. Studies keep the preset's own gate.
const DEMO_FRAME_RATE = 10;

function demoProtocol(): Protocol {
  const protocol = presetProtocol("thresholds");
  return { ...protocol, device: { ...protocol.device, minFrameRate: DEMO_FRAME_RATE } };
}

async function hasHadNoStudy(): Promise<boolean> {
  if ((await database().study.count()) > 0) return false;
  return (await database().auditEvent.count({ where: { deletedStudy: { not: null } } })) === 0;
}

/** Makes the demo on the first start. Returns it for as long as it is open. */
export async function ensureDemo(): Promise<Study | null> {
  if (await hasHadNoStudy()) {
    try {
      await startOpening(await createStudy({ ...DEMO, protocol: demoProtocol() }, null), "live");
    } catch (error) {
      // Another process, starting at the same moment, made it first.
      if (!isHttpError(error)) throw error;
    }
  }
  const demo = await findStudy({ slug: DEMO.slug });
  // Once the demo has been deleted, a real study can have its link name.
  if (demo?.title !== DEMO.title) return null;
  const isOpening = demo.nextVersion !== null;
  return demo.status === "open" || (isOpening && (await waitUntilOpen(demo, PATIENCE_SECONDS))) ? demo : null;
}
