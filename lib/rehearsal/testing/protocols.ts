import { withMethod } from "@/lib/design/method";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { measureClips, rehearseMeasured } from "../rehearse";
import { rehearsalSchema } from "../settings";

const clip = (kind, threshold) => ({
  seconds: 8,
  drive: { kind: "circle", radius: 50, speed: 30 },
  sender: { kind, threshold },
});

export function quickProtocol(families = { spatial: [0.5, 1, 2, 4] }, method = "single", changes = {}) {
  const conditions = Object.entries(families).flatMap(([family, levels]) =>
    levels.map((level) => ({ name: `${family} ${level}`, family, level, clips: [clip(family, level)] })),
  );
  return protocolSchema.parse({ ...withMethod(protocolSchema.parse({ conditions }), method), ...changes });
}

export async function quickRehearsal(protocol, settings = {}, pilot = null) {
  const parsed = rehearsalSchema.parse({ largest: 10, studies: 5, ...settings });
  return rehearseMeasured({ protocol, pilot, settings: parsed }, await measureClips(protocol));
}
