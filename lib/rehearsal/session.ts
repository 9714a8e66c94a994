import { itemAt } from "@/lib/arrays";
import type { Random } from "@/lib/maths/random";
import { trialsInTurn } from "@/lib/methods/adaptive/next-trial";
import { anyWhole } from "@/lib/methods/simulated-answers";
import type { TrialAnswer } from "@/lib/protocol/answer";
import type { ClearanceRecord } from "@/lib/protocol/clearance";
import type { EligibilityQuestion } from "@/lib/protocol/clearance-schema";
import { blindClearance } from "@/lib/protocol/clearance-schema";
import { shownAnswers, singleQuestions } from "@/lib/protocol/question-flow";
import type { SingleQuestion } from "@/lib/protocol/question-types";
import type { Answers, Question } from "@/lib/protocol/questions";
import type { Protocol } from "@/lib/protocol/schema";
import type { Device } from "@/lib/protocol/session-state";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { subjectOf, trialSeconds } from "@/lib/protocol/trial";
import { continuousFeedback } from "./feedback";
import type { Qualities } from "./model";
import type { Rater } from "./rater";
import { answerTrial } from "./rater";

/** What simulated raters know of a protocol's clips. */
export interface SimulatedViewing {
  protocol: Protocol;
  qualities: Qualities;
  secondsOf: (slot: string) => number;
  /** By slot; needed only for continuous feedback. */
  moments: ReadonlyMap<string, readonly number[]>;
}

export interface SimulatedSession {
  device: Device;
  answersBefore: Answers;
  answersAfter: Answers;
  clearance: ClearanceRecord;
  trials: TrialAnswer[];
  /** With every adaptive trial as these answers chose it. */
  plan: PlannedTrial[];
}

const SCREENS = [
  { width: 1366, height: 768, pixelRatio: 1, frameRate: 60 },
  { width: 1440, height: 900, pixelRatio: 2, frameRate: 60 },
  { width: 1920, height: 1080, pixelRatio: 1, frameRate: 60 },
  { width: 2560, height: 1440, pixelRatio: 1, frameRate: 144 },
];
const MOST_DROPPED_FRAMES_SHARE = 0.01;

function anyOf<Item>(items: readonly Item[], random: Random): Item {
  return itemAt(items, anyWhole(0, items.length - 1, random));
}

function drawDevice({ device }: Protocol, random: Random): Device {
  const screen = anyOf(SCREENS, random);
  return {
    passed: true,
    webgl: true,
    width: Math.max(screen.width, device.minWidth),
    height: Math.max(screen.height, device.minHeight),
    pixelRatio: screen.pixelRatio,
    frameRate: Math.max(screen.frameRate, device.minFrameRate),
    quality: "high",
    touch: false,
    browser: "Simulated",
  };
}

/** At random: they have no bearing on the ratings. */
function answerQuestions(questions: readonly Question[], random: Random): Answers {
  const answerTo = (question: SingleQuestion): string | number => {
    if (question.kind === "choice") return anyOf(question.options, random);
    return question.kind === "number" ? anyWhole(18, 65, random) : "A simulated answer.";
  };
  const toAll = singleQuestions(questions).map((question) => [question.id, answerTo(question)]);
  return shownAnswers(questions, Object.fromEntries(toAll));
}

/** A simulated rater is eligible, and understands the instructions at the first try. */
function passClearance(protocol: Protocol, random: Random): ClearanceRecord {
  const admitted = (question: EligibilityQuestion): string | number => {
    if (question.kind === "choice")
      return anyOf(
        question.options.filter(({ screensOut }) => !screensOut),
        random,
      ).label;
    return Math.min(Math.max(anyWhole(18, 65, random), question.least ?? -Infinity), question.most ?? Infinity);
  };
  const asked = blindClearance(protocol).eligibility;
  const eligible = Object.fromEntries(
    (protocol.eligibility ?? []).map((question) => [question.id, admitted(question)]),
  );
  const right = protocol.comprehension?.questions.flatMap(({ id, options }) =>
    options.flatMap(({ label, correct }) => (correct ? [[id, label]] : [])),
  );
  return {
    answersEligibility: asked ? shownAnswers(asked, eligible) : null,
    comprehensionTries: right ? [Object.fromEntries(right)] : null,
    comprehension: right ? "first try" : null,
    screenedOut: null,
  };
}

/** All that one rater's browser would send. */
export function simulateSession(
  viewing: SimulatedViewing,
  plan: readonly PlannedTrial[],
  rater: Rater,
): SimulatedSession {
  const { protocol, qualities, secondsOf, moments } = viewing;
  const { random } = rater;
  const device = drawDevice(protocol, random);
  const answerTo = (trial: PlannedTrial): TrialAnswer => {
    const due = Math.round(device.frameRate * trialSeconds(trial, secondsOf));
    const droppedFrames = anyWhole(0, Math.floor(MOST_DROPPED_FRAMES_SHARE * due), random);
    const { slot } = subjectOf(trial);
    return {
      ...answerTrial(protocol, trial, qualities, rater),
      continuous:
        protocol.continuous === "off"
          ? []
          : continuousFeedback(moments.get(slot) ?? [], secondsOf(slot), protocol.continuous, rater),
      playback: {
        frames: due - droppedFrames,
        droppedFrames,
        longestGapMs: Math.round((droppedFrames > 0 ? 2000 : 1000) / device.frameRate),
        hiddenMs: 0,
        viewings: 1,
        width: device.width,
        height: Math.round((device.width * 9) / 16),
      },
    };
  };
  const given = new Map<number, TrialAnswer["ratings"]>();
  const taken = Array.from(trialsInTurn(protocol, plan, given), ([index, trial]) => {
    const answer = answerTo(trial);
    given.set(index, answer.ratings);
    return { trial, answer };
  });
  return {
    device,
    answersBefore: answerQuestions(protocol.questionnaires.before, random),
    answersAfter: answerQuestions(protocol.questionnaires.after, random),
    clearance: passClearance(protocol, random),
    trials: taken.map(({ answer }) => answer),
    plan: taken.map(({ trial }) => trial),
  };
}
