import { gunzipSync } from "node:zlib";
import { momentaryQuality } from "@/lib/rehearsal/feedback";
import type { FittedModel } from "@/lib/rehearsal/model";
import { fitStoredPilot } from "@/lib/rehearsal/stored-pilot";
import { asAnalysed } from "@/lib/results/analysis-plan/applied";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";

/** `draft` is as it is stored, so that a large one need not be copied. */
export function fitPilotToDraft(request: Parameters<typeof fitStoredPilot>[0] & { analysis: AnalysisPlan }) {
  return fitStoredPilot({ ...request, draft: asAnalysed({ protocol: request.draft, analysis: request.analysis }) });
}

/** `run` is as it is stored. */
export function clipMoments({ run, model }: { run: Uint8Array; model: FittedModel }): number[] {
  return momentaryQuality(JSON.parse(gunzipSync(run).toString()), model);
}
