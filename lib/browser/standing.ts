import type { Device } from "@/lib/protocol/session-state";
import { type Halt, haltOf } from "./halt";
import { Observable } from "./observable";
import { isWaiting, type OutboxState } from "./outbox";

/** `unconfirmed`: a device check has failed, which gave up the place, and the server has yet to take one that passed. */
export type Standing = "going" | "unconfirmed" | Halt;

const HALTS: Halt[] = ["erased", "withdrawn", "placeless"];

/** From the device check that the server had, and the session's own deliveries. */
export function standingOf(
  device: Device | null,
  deliveries: readonly OutboxState[],
  checks: readonly OutboxState[],
): Standing {
  const halt = HALTS.find((each) => deliveries.some(({ status }) => status === each));
  if (halt) return halt;
  const passes = ({ letter }: OutboxState): boolean => (letter.body as Device).passed;
  const hasFailed = device ? !device.passed : !checks.every(passes);
  return hasFailed && checks.filter(passes).every(isWaiting) ? "unconfirmed" : "going";
}

/** Whether a session may go on, as far as this page has heard. A halt is final, but for an erasure that follows it. */
export class SessionStanding extends Observable<Standing> {
  learn(standing: Standing | null): void {
    const isHalted = HALTS.some((halt) => halt === this.current());
    if (standing && (!isHalted || standing === "erased")) this.publish(standing);
  }

  /** For a request's `catch`. */
  readonly noticeHalt = (failure: unknown): never => {
    this.learn(haltOf(failure));
    throw failure;
  };
}
