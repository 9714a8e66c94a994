import type { Protocol } from "./schema";

/** A draft as a page gets it from the server. */
export interface SentDraft {
  revision: number;
  /** Null if it is so large that writing it into the page would hold up other requests. The browser fetches it. */
  protocol: Protocol | null;
}
