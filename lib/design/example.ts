import { USUAL_INTERVALS } from "@/lib/maths/bend";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { StudyStatus } from "@/lib/protocol/stage";
import { watchOrDrivePreset } from "./presets/driving";
import { family } from "./presets/family";
import { paperClip, STARTS, thresholds } from "./presets/thresholds";

// An example is an ordinary study that simulated raters have taken. Only its names mark it, as they do the demo.
// There are two, since no study has every results page: drivers have no hand free for continuous feedback.

export const EXAMPLE_TITLES = {
  watching: "Example with simulated raters",
  driving: "Example with simulated drivers",
};
export type ExampleKind = keyof typeof EXAMPLE_TITLES;
export const EXAMPLE_SLUG_START = "example-";

type Named = { title: string; slug: string; status: StudyStatus };

/** Once it is renamed or opened, it is a study like any other. */
export function exampleKindOf({ title, slug, status }: Named): ExampleKind | undefined {
  if (!slug.startsWith(EXAMPLE_SLUG_START) || status !== "draft") return undefined;
  return (Object.keys(EXAMPLE_TITLES) as ExampleKind[]).find((kind) => EXAMPLE_TITLES[kind] === title);
}

export function isExample(study: Named): boolean {
  return exampleKindOf(study) !== undefined;
}

/** It sorts after the paper's two, which are then the pair that the results compare first. */
const THIRD_FAMILY = "update interval";

/** The paper's experiment with a third family, without which the results offer no rating model. */
function withThreeFamilies(): ProtocolInput {
  const periodic = family(THIRD_FAMILY, [800, 1000, 1200, 1500], (intervalMs) =>
    STARTS.map((start) => ({ ...paperClip("spatial", 1, start), sender: { kind: "periodic" as const, intervalMs } })),
  );
  return {
    ...thresholds,
    conditions: [...thresholds.conditions, ...periodic],
    families: [...(thresholds.families ?? []), { name: THIRD_FAMILY, unit: "ms" }],
  };
}

export function exampleProtocol(kind: ExampleKind): ProtocolInput {
  return { ...(kind === "driving" ? watchOrDrivePreset : withThreeFamilies()), intervals: USUAL_INTERVALS };
}
