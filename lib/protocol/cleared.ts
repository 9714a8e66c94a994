import type { Clearance } from "./clearance";

/** It stands apart so that a participant's browser need not load the rules. */
export const CLEARED: Clearance = { due: null, triesUsed: 0, screenedOut: null };
