import type { Clearance, ClearanceAnswers } from "@/lib/protocol/clearance";
import { Observable } from "./observable";
import { untilAnswered } from "./retry";

type Judge = (given: ClearanceAnswers, signal: AbortSignal) => Promise<Clearance>;

/** Holds the instructions that were read for the comprehension check. */
export const CHECKED_NOTE = "checked";

const CLEARED: Clearance = { due: null, triesUsed: 0, screenedOut: null };

/**
 * Whether a session may see the clips. Its answers do not go through the outbox: nothing can follow them until the
 * server has judged them, and a page that is closed meanwhile learns the outcome, or asks again, when it is reopened.
 */
export class SessionClearance extends Observable<Clearance> {
  constructor(
    known: Clearance | undefined,
    private readonly judge: Judge,
  ) {
    super(known ?? CLEARED);
  }

  async answer(given: ClearanceAnswers, onDelay: () => void): Promise<void> {
    this.publish(await untilAnswered((signal) => this.judge(given, signal), onDelay));
  }
}
