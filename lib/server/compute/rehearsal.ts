import { gunzipSync } from "node:zlib";
import type { Protocol } from "@/lib/protocol/schema";
import { momentaryQuality } from "@/lib/rehearsal/feedback";
import { type FittedModel, fitModel, modelQualities } from "@/lib/rehearsal/model";
import { fitStoredPilot } from "@/lib/rehearsal/stored-pilot";
import { asAnalysed } from "@/lib/results/analysis-plan/applied";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import type { StoredVersion } from "@/lib/results/stored";

/** `draft` is as it is stored, so that a large one need not be copied. */
export function fitPilotToDraft(request: Parameters<typeof fitStoredPilot>[0] & { analysis: AnalysisPlan }) {
  return fitStoredPilot({ ...request, draft: asAnalysed({ protocol: request.draft, analysis: request.analysis }) });
}

/** `run` is as it is stored. */
export function clipMoments({ run, model }: { run: Uint8Array; model: FittedModel }): number[] {
  return momentaryQuality(JSON.parse(gunzipSync(run).toString()), model);
}

interface RatersRequest {
  protocol: Protocol;
  clips: StoredVersion["clips"];
  given: Parameters<typeof fitModel>[2];
}

export function fitRaters({ protocol, clips, given }: RatersRequest) {
  const measures = new Map(Object.entries(clips).map(([slot, clip]) => [slot, clip.measures]));
  const model = fitModel(protocol, measures, given);
  return { model, qualities: modelQualities(protocol, measures, model) };
}
