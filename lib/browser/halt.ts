import { api } from "./api";
import { isRefusal, untilAnswered } from "./retry";

/** Why the server takes no more from a session. `placeless`: its place went to another while its device check failed. */
export type Halt = "withdrawn" | "erased" | "placeless";

const HALTS: Partial<Record<string, Halt>> = {
  unauthorised: "erased",
  withdrawn: "withdrawn",
  full: "placeless",
  "place-taken": "placeless",
  // Its quota filled meanwhile. Joining again tells it so, with its way back.
  "screened-out": "placeless",
};

export function haltOf(failure: unknown): Halt | null {
  return (isRefusal(failure) && HALTS[failure.code]) || null;
}

/** Asks the server whether the session has ended. */
export function askForHalt(token: string): Promise<Halt | null> {
  return untilAnswered(
    (signal) => api("GET /session", { token, signal }),
    () => {},
  ).then(({ withdrawn }) => (withdrawn ? "withdrawn" : null), haltOf);
}
