import { blindTrials } from "@/lib/protocol/blind";
import { blindClearance } from "@/lib/protocol/clearance-schema";
import { firstPlaces } from "@/lib/protocol/groups";
import { singleQuestions } from "@/lib/protocol/question-flow";
import type { Protocol } from "@/lib/protocol/schema";
import { secondsOfClip } from "@/lib/protocol/video-clip";
import { listClips, planSession } from "./plan";

// With these allowances the paper's 28 clips come to the quarter of an hour that it reports.
const READING_SECONDS = 100;
const SECONDS_PER_SCALE = 3;
const SECONDS_BETWEEN_TRIALS = 1;
const SECONDS_PER_QUESTION = 5;
const SECONDS_PER_BREAK = 30;

/** Of the longest group's session, so that what is said before consent is the same for all. */
export function expectedMinutes(protocol: Protocol): number {
  return Math.max(...firstPlaces(protocol).map((place) => minutesAt(protocol, place)));
}

function minutesAt(protocol: Protocol, place: number): number {
  const seconds = new Map(listClips(protocol).map(({ slot, recipe }) => [slot, secondsOfClip(recipe)]));
  const { before, after } = protocol.questionnaires;
  const { eligibility = [], comprehension = [] } = blindClearance(protocol);
  const questions = singleQuestions([...eligibility, ...comprehension, ...before, ...after]);
  let total = READING_SECONDS + SECONDS_PER_QUESTION * questions.length;
  for (const trial of blindTrials(planSession(protocol, place), (slot) => seconds.get(slot) ?? 0)) {
    total += trial.seconds + SECONDS_BETWEEN_TRIALS + SECONDS_PER_SCALE * protocol.scales.length;
    if (trial.breakBefore || trial.block) total += SECONDS_PER_BREAK;
  }
  return Math.ceil(total / 60);
}
