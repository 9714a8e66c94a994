import { z } from "zod";
import type { BlindProtocol, BlindTrial } from "./blind";
import type { Clearance } from "./clearance";
import type { Stage } from "./stage";

const size = z.number().min(0).max(100_000);

export const deviceSchema = z.strictObject({
  passed: z.boolean(),
  webgl: z.boolean().describe("Whether the browser could draw with WebGL."),
  width: size.describe("Of the window, in CSS pixels."),
  height: size.describe("Of the window, in CSS pixels."),
  pixelRatio: size.describe("The screen's pixels to a CSS pixel."),
  frameRate: size.describe("Measured on a clip, in frames a second."),
  quality: z.enum(["low", "high"]).describe("Chosen once, and kept for the whole session."),
  touch: z.boolean().describe("Whether it has a touch screen."),
  browser: z.string().max(60).describe("Its name and the system's, not the whole user agent."),
});

export type Device = z.output<typeof deviceSchema>;

export interface SessionState {
  participant: string;
  /** The first unanswered index; the number of trials once all are answered. */
  next: number;
  trials: BlindTrial[];
  answered: number[];
  stage: Stage;
  protocol: BlindProtocol;
  device: Device | null;
  /** Whether each has been sent. */
  questionnaires: { before: boolean; after: boolean };
  /** Only where the protocol has eligibility questions or a comprehension check, or once the session is screened out. */
  clearance?: Clearance;
  completed: boolean;
  withdrawn: boolean;
  /** A recruitment id is stored with it. */
  hasId: boolean;
}

export interface Completion {
  completionCode: string;
  returnUrl?: string;
}

/** What a study's link shows before consent. */
export interface Landing {
  title: string;
  slug: string;
  open: boolean;
  stage: Stage;
  /** Null in the preview of a study that has never opened. */
  version: number | null;
  minutes: number;
  /** In one language. */
  protocol: BlindProtocol;
  /** Those that this person can change to before consent, if the study offers any. */
  languages?: string[];
  /** The link's parameter that holds a participant's id. */
  idParameter: string;
  needsId: boolean;
  invitationOnly: boolean;
  /** These two may hold `{id}`. */
  noConsentUrl: string | null;
  unsuitableDeviceUrl: string | null;
  serviceHome: string | null;
}

export type Barrier = "closed" | "full" | "not-invited";

/** What joining would lead to, for one person at one moment. */
export interface Prospect {
  /** Of the version and the stage that they would take part in. The title is on the study's page alone. */
  landing: Omit<Landing, "title">;
  barrier: Barrier | null;
  /** The status of the session that they would get back. */
  resumes: "unfinished" | "finished" | "withdrawn" | "screened-out" | null;
  /** What the study holds of them, in any stage. */
  stored: "nothing" | "answers" | "withdrawn";
}
