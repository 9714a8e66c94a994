import { z } from "zod";
import type { CarMotion } from "@/lib/clip/clip";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import { line } from "@/lib/protocol/fields";
import type { TrialFlag } from "@/lib/protocol/flags";
import type { Device } from "@/lib/protocol/session-state";
import { type Stage, stageSchema } from "@/lib/protocol/stage";
import { type FillStatus, fillSchema } from "@/lib/rehearsal/settings";
import type { DriveAnswer } from "@/lib/replication/driving/inputs";
import type { DrivingTask } from "@/lib/replication/driving/task";
import type { Run } from "@/lib/replication/run";
import type { TrialSubject } from "@/lib/results/records";
import type { Payment, SessionStatus, StoredSession, StoredTrial } from "@/lib/results/stored";
import { CLIP_ANSWER, EMPTY_ANSWER, fileAnswer, jsonAnswer, type RouteTable } from "./declaration";
import { beforeSchema } from "./paging";
import { partSchema } from "./participants";
import { selectionSchema } from "./results";

const paymentSchema = z.enum(["undecided", "approved", "paid", "refused"]);

export const sessionChangesSchema = z.strictObject({
  exclusion: z
    .strictObject({ reason: line(500) })
    .nullable()
    .optional()
    .describe("Null takes the exclusion back."),
  payment: z
    .strictObject({ status: paymentSchema, reason: z.string().trim().max(500).default("") })
    .refine(({ status, reason }) => status !== "refused" || reason !== "", "refusing payment needs a reason")
    .optional(),
  withdrawn: z.literal(true).optional().describe("For a participant who asked the researcher to withdraw them."),
});

/** An adaptive trial has no level, side or clip until the trial before it is stored. */
export interface TrialDetail extends Omit<TrialSubject, "slot" | "clip"> {
  slot: string | null;
  clip: TrialSubject["clip"] | null;
  /** In an adaptive study: which clip was the right answer, from 0, if either was. */
  disturbedPart?: number | null;
  /** In an adaptive study: whether it shows the end of its ladder, whatever the answers. */
  easy?: boolean;
  /** Only where the participant drives. */
  driving?: DrivingTask;
}

export interface SessionDetail extends Omit<StoredSession, "plan" | "trials" | "createdAt"> {
  /** Its number in the database. Routes name a session by its `participant`. */
  id: number;
  createdAt: string | null;
  /** It finished before any withdrawal. */
  finished: boolean;
  trials: (TrialDetail & { index: number; repeat: boolean; answer: StoredTrial | null })[];
}

export interface DriveDetail extends DriveAnswer {
  /** At the clip's steps. Null until the trial has been replayed. */
  path: CarMotion | null;
}

export const sessionQuerySchema = z.object({
  stage: stageSchema.default("live"),
  search: z
    .string()
    .trim()
    .max(500)
    .default("")
    .describe("A whole recruitment id, pseudonym or completion code, in any stage."),
  before: beforeSchema,
});

export interface SessionRow {
  participant: string;
  externalId: string | null;
  stage: Stage;
  version: number;
  /** In a version that has groups. */
  group?: string;
  status: SessionStatus;
  screenedOut: ScreenOutReason | null;
  trialsStored: number;
  trialsPlanned: number;
  device: Device | null;
  /** How many trials have each flag. */
  flags: Partial<Record<TrialFlag, number>>;
  exclusionReason: string | null;
  payment: Payment;
  /** These two are null once the session is withdrawn. */
  createdAt: Date | null;
  lastSeenAt: Date | null;
}

/** `finished`, `unfinished`, `withdrawn` and `screenedOut` add up to `consented`, and are the statuses in participants.csv. */
export interface SessionCounts {
  consented: number;
  finished: number;
  unfinished: number;
  withdrawn: number;
  screenedOut: number;
  /** Of the unfinished, those heard from in the last few minutes. */
  active: number;
  /** As the results count them. The protocol's rules can leave out more, which only the results can say. */
  excludedByResearcher: number;
  /** Sessions whose link still held a service's placeholder in place of an id. */
  unfilledIds: number;
}

export const SESSION_ROUTES = {
  "GET /studies/{id}/ids-to-pay.csv": {
    summary: "Export the ids to pay",
    access: "editor",
    query: selectionSchema.pick({ stage: true }),
    answer: fileAnswer("text/csv"),
    audit: true,
  },
  "GET /studies/{id}/sessions": {
    summary: "List or find sessions",
    access: "viewer",
    query: sessionQuerySchema,
    answer: jsonAnswer<{ sessions: SessionRow[]; next: number | null; counts: SessionCounts }>(),
  },
  "GET /studies/{id}/sessions/{participant}": {
    summary: "Read a session",
    access: "viewer",
    answer: jsonAnswer<SessionDetail>(),
  },
  "PATCH /studies/{id}/sessions/{participant}": {
    summary: "Mark a session",
    access: "editor",
    body: sessionChangesSchema,
    answer: EMPTY_ANSWER,
  },
  "DELETE /studies/{id}/sessions/{participant}": {
    summary: "Erase a participant",
    access: "editor",
    answer: EMPTY_ANSWER,
  },
  "GET /studies/{id}/sessions/{participant}/clips/{index}": {
    summary: "Download the clip that a trial showed",
    access: "viewer",
    query: z.object({ part: partSchema }),
    answer: CLIP_ANSWER,
  },
  "GET /studies/{id}/sessions/{participant}/runs/{index}": {
    summary: "Read the true poses, errors and packets behind a trial's clip",
    access: "viewer",
    query: z.object({ part: partSchema }),
    answer: jsonAnswer<Run>(),
  },
  "GET /studies/{id}/sessions/{participant}/drives/{index}": {
    summary: "Read a driven trial's inputs, and the path that replaying them gave",
    access: "viewer",
    answer: jsonAnswer<DriveDetail>(),
  },
  "GET /studies/{id}/simulated-sessions": {
    summary: "Count simulated sessions, and follow a fill",
    access: "viewer",
    answer: jsonAnswer<FillStatus>(),
  },
  "POST /studies/{id}/simulated-sessions": {
    summary: "Fill the simulated stage",
    access: "editor",
    body: fillSchema,
    answer: jsonAnswer<FillStatus>(),
    status: 202,
  },
  "DELETE /studies/{id}/simulated-sessions": {
    summary: "Clear the simulated stage",
    access: "editor",
    answer: jsonAnswer<FillStatus>(),
  },
} satisfies RouteTable;
