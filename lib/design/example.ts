import { USUAL_INTERVALS } from "@/lib/maths/bend";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { StudyStatus } from "@/lib/protocol/stage";
import { family } from "./presets/family";
import { paperClip, STARTS, thresholds } from "./presets/thresholds";

// The example is an ordinary study that simulated raters have taken. Only its names mark it, as they do the demo.

export const EXAMPLE_TITLE = "Example with simulated raters";
export const EXAMPLE_SLUG_START = "example-";

/** Once it is renamed or opened, it is a study like any other. */
export function isExample({ title, slug, status }: { title: string; slug: string; status: StudyStatus }): boolean {
  return title === EXAMPLE_TITLE && slug.startsWith(EXAMPLE_SLUG_START) && status === "draft";
}

/** The paper's experiment with a third family, without which the results offer no rating model. */
export function exampleProtocol(): ProtocolInput {
  const periodic = family("periodic", [800, 1000, 1200, 1500], (intervalMs) =>
    STARTS.map((start) => ({ ...paperClip("spatial", 1, start), sender: { kind: "periodic" as const, intervalMs } })),
  );
  return {
    ...thresholds,
    intervals: USUAL_INTERVALS,
    conditions: [...thresholds.conditions, ...periodic],
    families: [...(thresholds.families ?? []), { name: "periodic", unit: "ms" }],
  };
}
