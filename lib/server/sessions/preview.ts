import { itemAt } from "@/lib/arrays";
import { planAfter } from "@/lib/methods/adaptive/next-trial";
import { blindProtocol, listClips, planSession, videoSlotsOf } from "@/lib/methods/plan";
import { blindTrials } from "@/lib/protocol/blind";
import type { Clearance, ClearanceAnswers } from "@/lib/protocol/clearance";
import { afterAnswers, clearanceOf, hasClearance, NOTHING_ANSWERED } from "@/lib/protocol/clearance";
import { protocolForPlace } from "@/lib/protocol/groups";
import { inLanguage } from "@/lib/protocol/languages/in-language";
import { chooseLanguage } from "@/lib/protocol/languages/tags";
import type { Landing, SessionState } from "@/lib/protocol/session-state";
import { isVideo, secondsOfClip } from "@/lib/protocol/video-clip";
import { bytesResponse } from "../http/download";
import { simulating } from "../jobs/simulating";
import { runtime } from "../runtime";
import type { Study } from "../studies/study";
import { runnableDraftOf } from "../studies/study";
import { videoResponse } from "../video/stored";
import { slotAt } from "./clips";
import { describeLanding } from "./landing";
import { trialAt } from "./session";

/** A session on the draft, as a participant would get it. Nothing is stored. */
export async function previewState(
  study: Study,
  place: number,
  wish?: string,
): Promise<{ landing: Landing; session: SessionState }> {
  const draft = await runnableDraftOf(study);
  const language = chooseLanguage(draft, [wish]);
  const protocol = inLanguage(draft, language);
  const seconds = new Map(listClips(protocol).map(({ slot, recipe }) => [slot, secondsOfClip(recipe)]));
  return {
    landing: { ...describeLanding(study, draft, language), open: true, needsId: false, invitationOnly: false },
    session: {
      participant: "preview",
      next: 0,
      trials: blindTrials(
        planSession(protocol, place),
        (slot) => seconds.get(slot) ?? 0,
        protocol,
        videoSlotsOf(protocol),
      ),
      answered: [],
      stage: "pilot",
      protocol: blindProtocol(protocolForPlace(protocol, place)),
      device: null,
      questionnaires: { before: false, after: false },
      ...(hasClearance(protocol) && { clearance: clearanceOf(protocol, NOTHING_ANSWERED, null) }),
      completed: false,
      withdrawn: false,
      hasId: false,
    },
  };
}

/** As for the first person to answer, so no quota is full. */
export async function previewClearance(study: Study, given: readonly ClearanceAnswers[]): Promise<Clearance> {
  const protocol = await runnableDraftOf(study);
  const record = given.reduce((sofar, answers) => afterAnswers(protocol, sofar, answers), NOTHING_ANSWERED);
  return clearanceOf(protocol, record, null);
}

export async function previewClip(
  study: Study,
  place: number,
  indexText: string,
  { part, choices }: { part: number; choices: string },
  signal: AbortSignal,
): Promise<Response> {
  const protocol = await runnableDraftOf(study);
  const plan = planSession(protocol, place);
  const scale = itemAt(protocol.scales, 0).id;
  const given = new Map([...choices].flatMap((digit, at) => (digit === "0" ? [] : [[at, { [scale]: Number(digit) }]])));
  const slot = slotAt(planAfter(protocol, plan, given, trialAt(plan, indexText).index + 1), indexText, part);
  const { recipe, view } = itemAt(
    listClips(protocol).filter((clip) => clip.slot === slot),
    0,
  );
  if (isVideo(recipe)) return videoResponse(recipe.video.asset);
  const bake = (isLong: boolean) =>
    simulating(recipe, { isLong, signal }, (surroundings, options) =>
      runtime().compute("bake", { recipe, view, ...surroundings }, options),
    );
  let baked = await bake(false);
  while (!baked) baked = await bake(true);
  return bytesResponse(baked.bytes);
}
