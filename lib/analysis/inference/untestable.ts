import type { Untested } from "./types";

/** The answers do not allow a test. This is a result, and no error: `infer` lists it and goes on with the others. */
export class Untestable extends Error {
  constructor(
    readonly reason: Untested["cause"],
    sentence: string,
  ) {
    super(sentence);
  }
}

/** Gives what `run` gives, or null after noting why it could not. */
export type Attempt = <Result>(place: Pick<Untested, "test" | "index">, run: () => Result) => Result | null;

export function attemptsNotedIn(untested: Untested[]): Attempt {
  return (place, run) => {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof Untestable)) throw error;
      untested.push({ ...place, cause: error.reason, sentence: error.message });
      return null;
    }
  };
}
