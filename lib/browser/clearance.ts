import type { Clearance, ClearanceAnswers } from "@/lib/protocol/clearance";
import { CLEARED } from "@/lib/protocol/cleared";
import { Observable } from "./observable";
import { untilAnswered } from "./retry";

type Judge = (given: ClearanceAnswers, signal: AbortSignal) => Promise<Clearance>;

/** Holds the instructions that were read for the comprehension check. */
export const CHECKED_NOTE = "checked";

/**
 * Whether a session may see the clips. Its answers do not go through the outbox: nothing can follow them until the
 * server has judged them, and a page that is closed meanwhile learns the outcome, or asks again, when it is reopened.
 */
export class SessionClearance extends Observable<Clearance> {
  constructor(
    known: Clearance | undefined,
    private readonly judge: Judge,
    private readonly endAtPractice: (signal: AbortSignal) => Promise<Clearance>,
  ) {
    super(known ?? CLEARED);
  }

  async failPractice(onDelay: () => void): Promise<void> {
    this.publish(await untilAnswered(this.endAtPractice, onDelay));
  }

  async answer(given: ClearanceAnswers, onDelay: () => void): Promise<void> {
    this.publish(await untilAnswered((signal) => this.judge(given, signal), onDelay));
  }
}
