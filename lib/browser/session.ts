import type { TrialAnswer } from "@/lib/protocol/answer";
import type { BlindTrial } from "@/lib/protocol/blind";
import type { ClearanceAnswers } from "@/lib/protocol/clearance";
import { CLEARED } from "@/lib/protocol/cleared";
import type { Completion, SessionState } from "@/lib/protocol/session-state";
import { api, apiResponse } from "./api";
import { SessionClearance } from "./clearance";
import { askForHalt } from "./halt";
import { type BrowserNotes, browserNotes, forgetNotes, memoryNotes } from "./notes";
import { DiscardingOutbox, isWaiting, type Outbox, type OutboxState } from "./outbox";
import { randomKey } from "./random-key";
import { untilAnswered } from "./retry";
import { forgetScreenEntry } from "./screen-entry";
import { SessionStanding, standingOf } from "./standing";

export const PATHS = {
  device: "/session/device",
  before: "/session/questionnaires/before",
  after: "/session/questionnaires/after",
  withdraw: "/session/withdraw",
  trial: (index: number): string => `/session/trials/${index}`,
};

/** All that a participant's screens need from outside, for a real session and for a preview alike. */
export interface BrowserSession {
  /** As the server had it when the page opened. */
  state: SessionState;
  outbox: Outbox;
  standing: SessionStanding;
  clearance: SessionClearance;
  /** Asks the server whether the session has been withdrawn or erased elsewhere. */
  checkStanding(): Promise<void>;
  /** Shared between tabs. */
  notes: BrowserNotes;
  /** These go when the tab is closed. */
  tabNotes: BrowserNotes;
  send(path: string, body?: unknown): Promise<void>;
  fetchClip(index: number, part: number, signal: AbortSignal): Promise<Response>;
  complete(signal: AbortSignal): Promise<Completion>;
}

function sender(outbox: Outbox, participant: string, token: string): BrowserSession["send"] {
  return (path, body) =>
    outbox.post({ id: randomKey(), participant, token, method: body === undefined ? "POST" : "PUT", path, body });
}

const notesPrefix = (participant: string): string => `ghostlap ${participant}`;
const tabNotes = (): BrowserNotes => browserNotes("ghostlap", "sessionStorage");

/** Removes the progress and the unsent text that this browser holds for a session. */
export function forgetSession(participant: string): void {
  forgetNotes(notesPrefix(participant));
  forgetScreenEntry({ tabNotes: tabNotes() });
}

export function realSession(state: SessionState, token: string, outbox: Outbox): BrowserSession {
  const standing = new SessionStanding("going");
  const followOutbox = (): void => {
    const own = outbox.current().filter(({ letter }) => letter.token === token);
    const checks = own.filter(({ letter }) => letter.path === PATHS.device);
    standing.learn(standingOf(state.device, own, checks));
  };
  outbox.subscribe(followOutbox);
  followOutbox();
  return {
    state,
    outbox,
    standing,
    clearance: new SessionClearance(
      state.clearance,
      (body, signal) => api("PUT /session/clearance", { body, token, signal }).catch(standing.noticeHalt),
      (signal) => api("POST /session/failed-practice", { token, signal }).catch(standing.noticeHalt),
    ),
    checkStanding: async () => standing.learn(await askForHalt(token)),
    notes: browserNotes(notesPrefix(state.participant)),
    tabNotes: tabNotes(),
    send: sender(outbox, state.participant, token),
    fetchClip: (index, part, signal) =>
      apiResponse("GET /session/clips/{index}", { params: { index }, query: { part }, token, signal }).catch(
        standing.noticeHalt,
      ),
    complete: (signal) => api("POST /session/complete", { token, signal }).catch(standing.noticeHalt),
  };
}

/** A preview stores nothing, so it says itself which clip was chosen in each earlier trial. A skipped one is 0. */
function choicesBefore(index: number, { trials, protocol }: SessionState, outbox: Outbox): string {
  const answers = new Map(outbox.current().map(({ letter }) => [letter.path, letter.body as Partial<TrialAnswer>]));
  const choiceIn = (trial: BlindTrial) =>
    answers.get(PATHS.trial(trial.index))?.ratings?.[protocol.scales[0]?.id ?? ""];
  return trials
    .slice(0, index)
    .map((trial) => choiceIn(trial) ?? 0)
    .join("");
}

export function previewSession(state: SessionState, studyId: string, place: number): BrowserSession {
  const outbox = new DiscardingOutbox();
  const given = new Set<ClearanceAnswers>();
  return {
    state,
    outbox,
    standing: new SessionStanding("going"),
    clearance: new SessionClearance(
      state.clearance,
      (answers, signal) =>
        api("POST /studies/{id}/preview/clearance", {
          params: { id: studyId },
          body: { given: [...given.add(answers)] },
          signal,
        }),
      async () => ({ ...CLEARED, screenedOut: { at: "practice", returnUrl: null } }),
    ),
    checkStanding: async () => {},
    notes: memoryNotes(),
    tabNotes: memoryNotes(),
    send: sender(outbox, state.participant, ""),
    fetchClip: (index, part, signal) =>
      apiResponse("GET /studies/{id}/preview/clips/{index}", {
        params: { id: studyId, index },
        query: { place, part, choices: state.protocol.inTurn && choicesBefore(index, state, outbox) },
        signal,
      }),
    complete: async () => ({ completionCode: "PREVIEW" }),
  };
}

/** Asks for the completion code once none of the session's letters is on its way. */
export async function completeOnceStored(
  { state, outbox, complete }: BrowserSession,
  onDelay: () => void,
): Promise<Completion> {
  await outbox.until((all) => !all.some((each) => each.letter.participant === state.participant && isWaiting(each)));
  return untilAnswered(complete, onDelay);
}

export interface Remaining {
  before: boolean;
  trials: BlindTrial[];
  after: boolean;
  withdrawn: boolean;
}

/** What is left to do, given the session's own deliveries. An answer that an earlier page had refused is asked again. */
export function remainingOf(state: SessionState, deliveries: readonly OutboxState[]): Remaining {
  const given = deliveries.filter(({ letter, status }) => letter.refusal === undefined || status === "stored");
  const paths = new Set([...given.map(({ letter }) => letter.path), ...state.answered.map(PATHS.trial)]);
  const isDue = (when: "before" | "after"): boolean =>
    state.protocol.questionnaires[when].length > 0 &&
    !state.completed &&
    !state.questionnaires[when] &&
    !paths.has(PATHS[when]);
  return {
    before: isDue("before"),
    trials: state.trials.filter(({ index }) => !paths.has(PATHS.trial(index))),
    after: isDue("after"),
    withdrawn: state.withdrawn || paths.has(PATHS.withdraw),
  };
}
