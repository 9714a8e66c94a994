import { randomUUID } from "node:crypto";
import { shortProtocol, shortRecipe } from "./studies";

/** The blender `optimal` takes tenths of a second for each second of the clip. A family makes each clip 51 runs. */
export function slowProtocol(seconds = 90, condition = {}) {
  const clips = [{ ...shortRecipe(1, seconds), blender: { kind: "optimal" } }];
  return shortProtocol({ conditions: [{ name: "slow", clips, ...condition }] });
}

/** Its JSON is 5 MB once the defaults are written out. No two of its clips are the same. */
export function largeProtocol(conditions = 500, clips = 20) {
  return shortProtocol({
    conditions: Array.from({ length: conditions }, (_, index) => ({
      name: `spatial ${index + 1}`,
      family: "spatial",
      level: (index + 1) / 100,
      clipsShown: 1,
      clips: Array.from({ length: clips }, (_, clip) => ({ ...shortRecipe((index + 1) / 100), seed: clip + 1 })),
    })),
  });
}

export async function draftStudy(server, protocol) {
  const study = await server.admin.post("/studies", { title: "A study", slug: `study-${randomUUID()}`, protocol });
  return { ...study, path: `/studies/${study.id}` };
}

/** Does not wait for the baking. */
export async function beginOpening(server, protocol) {
  const study = await draftStudy(server, protocol);
  await server.admin.post(`${study.path}/open`, { stage: "live", waitSeconds: 0 });
  return study;
}

/** One run of it takes many minutes on any machine, so a test that waits for its end fails. */
export function endlessProtocol() {
  const protocol = slowProtocol(300);
  Object.assign(protocol.conditions[0].clips[0], { sender: { kind: "periodic", intervalMs: 20 } });
  return protocol;
}
