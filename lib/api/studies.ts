import { z } from "zod";
import { draftSchema, EMPTY_PRESET } from "@/lib/design/empty";
import { PRESET_NAMES } from "@/lib/design/presets";
import type { ProtocolFile } from "@/lib/design/protocol-file";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { type Clearance, clearanceAnswersSchema } from "@/lib/protocol/clearance";
import { line } from "@/lib/protocol/fields";
import { invitationCountSchema, type Recruitment, recruitmentSchema } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";
import type { Landing, SessionState } from "@/lib/protocol/session-state";
import { type Stage, stageSchema } from "@/lib/protocol/stage";
import type { QueuePlace } from "@/lib/queue-place";
import type { LoggedChange } from "@/lib/results/analysis-plan/overview";
import { type AnalysisPlan, analysisPatchSchema } from "@/lib/results/analysis-plan/plan";
import type { ClipListing } from "@/lib/results/clip-listing";
import { type EventPage, emailSchema } from "./accounts";
import { CLIP_ANSWER, EMPTY_ANSWER, fileAnswer, jsonAnswer, type RouteTable, type StudyRole } from "./declaration";
import { beforeSchema, pageSchema } from "./paging";
import { partSchema, wishedLanguage } from "./participants";

const studyNames = {
  title: line(200).describe("Participants see it, so it should not give the conditions away."),
  slug: z
    .string()
    .regex(/^[a-z0-9][a-z0-9_-]{0,79}$/, "use up to 80 small letters, digits and hyphens")
    .describe("The end of the study's link."),
};

export const studyChangesSchema = z.strictObject({
  title: studyNames.title.optional(),
  protocol: draftSchema.optional().describe("Replaces the draft. Participants meet it once the study is opened again."),
  revision: z
    .int32()
    .optional()
    .describe("If given, the change is refused when someone else has edited the protocol since."),
  recruitment: recruitmentSchema.optional().describe("The settings of the Recruit page."),
  expectedRecruitment: recruitmentSchema
    .optional()
    .describe("If given, the change is refused unless these are still the study's recruitment settings."),
  analysis: analysisPatchSchema
    .nullable()
    .optional()
    .describe(
      "Changes the analysis plan, for every session at once. What is left out stays, and null returns to the frozen protocol's.",
    ),
  analysisRevision: z
    .int32()
    .optional()
    .describe("If given, the change is refused when the analysis plan has changed since."),
  archived: z.boolean().optional().describe("Archiving closes the study and hides it from the list. Its data stays."),
});

export const studyQuerySchema = z.object({
  archived: z.stringbool().default(false).describe("Lists the archived studies in place of the others."),
  page: pageSchema,
});

export interface BakingProgress extends QueuePlace {
  done: number;
  total: number;
}

export interface VersionSummary {
  number: number;
  hash: string;
  createdAt: Date;
}

export interface CurrentPlan {
  analysis: AnalysisPlan;
  /** The number of changes so far. */
  analysisRevision: number;
}

export interface StudyMember {
  name: string;
  email: string;
  role: StudyRole;
}

export const DELETE_STUDY = "Delete a study";

export const placeSchema = z.coerce
  .number()
  .int()
  .min(0)
  .max(1_000_000)
  .default(0)
  .describe("Whose order to show, from 0.");

export interface StudySummary {
  id: string;
  title: string;
  slug: string;
  joinUrl: string;
  status: "draft" | "opening" | "open" | "closed";
  /** The stage that new sessions join. */
  stage: Stage | null;
  /** The version that new sessions get. */
  version: number | null;
  revision: number;
  openingError: string | null;
  archived: boolean;
  /** For a viewer, the completion code and the return addresses are null. */
  recruitment: Recruitment;
}

export interface StudyDetail extends StudySummary, CurrentPlan {
  /** The draft. */
  protocol: Protocol;
  /** Null unless the study is opening. */
  baking: BakingProgress | null;
  versions: VersionSummary[];
  analysisLog: LoggedChange[];
}

export interface OpeningState {
  status: "open" | "opening";
  /** Says which earlier sessions the stage's results will lose to this version, and which plug-ins have changed. */
  warning?: string;
}

export const STUDY_ROUTES = {
  "POST /protocols/import": {
    summary: "Import a protocol file, sent as the body",
    access: "researcher",
    query: z.object({ name: z.string().max(300).default("The file").describe("What errors call the file.") }),
    answer: jsonAnswer<{ protocol: Protocol; hash: string }>(),
    takesFile: true,
  },
  "GET /studies": {
    summary: "List studies",
    access: "researcher",
    query: studyQuerySchema,
    answer: jsonAnswer<{ studies: StudySummary[]; hasMore: boolean }>(),
  },
  "POST /studies": {
    summary: "Create a study",
    access: "researcher",
    body: z
      .strictObject({
        ...studyNames,
        preset: z.enum([...PRESET_NAMES, EMPTY_PRESET]).optional(),
        protocol: protocolSchema.optional(),
      })
      .refine(
        ({ preset, protocol }) => (preset === undefined) !== (protocol === undefined),
        "give either a preset or a protocol",
      ),
    answer: jsonAnswer<StudySummary>(),
    status: 201,
  },
  "GET /studies/{id}": { summary: "Read a study", access: "viewer", answer: jsonAnswer<StudyDetail>() },
  "PATCH /studies/{id}": {
    summary: "Edit a study",
    access: "editor",
    body: studyChangesSchema,
    answer: jsonAnswer<{ revision: number }>(),
  },
  "DELETE /studies/{id}": {
    summary: DELETE_STUDY,
    access: "editor",
    body: z.strictObject({
      confirm: z.string("give the study's link name, to confirm").max(200).describe("The study's link name."),
    }),
    answer: EMPTY_ANSWER,
    audit: false,
  },
  "POST /studies/{id}/cancel-opening": { summary: "Cancel a study's opening", access: "editor", answer: EMPTY_ANSWER },
  "GET /studies/{id}/clips": {
    summary: "List the clips of a version, with their conditions",
    access: "viewer",
    query: z.object({
      version: z.coerce.number().pipe(z.int32()).optional().describe("Left out, the one that was last opened."),
    }),
    answer: jsonAnswer<ClipListing>(),
  },
  "GET /studies/{id}/clips/{hash}": {
    summary: "Download one of a study's clips",
    access: "viewer",
    answer: CLIP_ANSWER,
  },
  "POST /studies/{id}/close": { summary: "Close a study", access: "editor", answer: EMPTY_ANSWER },
  "POST /studies/{id}/copy": {
    summary: "Copy a study",
    access: "viewer",
    body: z.strictObject(studyNames),
    answer: jsonAnswer<StudySummary>(),
    status: 201,
  },
  "POST /studies/{id}/discard-edits": {
    summary: "Discard a draft's edits",
    access: "editor",
    body: studyChangesSchema.pick({ revision: true }),
    answer: jsonAnswer<{ revision: number }>(),
  },
  "GET /studies/{id}/events": {
    summary: "Read a study's audit log",
    access: "editor",
    query: z.object({ before: beforeSchema }),
    answer: jsonAnswer<EventPage>(),
  },
  "POST /studies/{id}/invitations": {
    summary: "Make single-use links",
    access: "editor",
    body: z.strictObject({ count: invitationCountSchema }),
    answer: jsonAnswer<{ links: string[] }>(),
    status: 201,
  },
  "GET /studies/{id}/invitations.csv": {
    summary: "Export the single-use links",
    access: "editor",
    answer: fileAnswer("text/csv"),
    audit: true,
  },
  "GET /studies/{id}/members": {
    summary: "List a study's members",
    access: "viewer",
    answer: jsonAnswer<{ members: StudyMember[] }>(),
  },
  "PUT /studies/{id}/members": {
    summary: "Set a member's role",
    access: "editor",
    body: z.strictObject({
      email: emailSchema,
      role: z.enum(["editor", "viewer"]).nullable().describe("Null removes the member."),
    }),
    answer: EMPTY_ANSWER,
  },
  "POST /studies/{id}/open": {
    summary: "Open a study",
    access: "editor",
    body: z.strictObject({
      stage: stageSchema,
      pool: z
        .boolean()
        .default(false)
        .describe("Pools the stage's earlier sessions with this version, even if its scales differ."),
      waitSeconds: z
        .number()
        .min(0)
        .max(50)
        .default(25)
        .describe("If baking takes longer, the answer is 202 and it goes on."),
    }),
    answer: jsonAnswer<OpeningState>(),
    unfinishedStatus: 202,
  },
  "GET /studies/{id}/preview": {
    summary: "Preview a session on the draft",
    access: "viewer",
    query: z.object({ place: placeSchema, language: wishedLanguage }),
    answer: jsonAnswer<{ landing: Landing; session: SessionState }>(),
  },
  "POST /studies/{id}/preview/clearance": {
    summary: "Judge the preview's answers to eligibility and comprehension questions",
    access: "viewer",
    body: z.strictObject({ given: z.array(clearanceAnswersSchema).max(3).describe("All so far, in order.") }),
    answer: jsonAnswer<Clearance>(),
    audit: false,
  },
  "GET /studies/{id}/preview/clips/{index}": {
    summary: "Download a clip of the preview",
    access: "viewer",
    query: z.object({
      place: placeSchema,
      part: partSchema,
      choices: z
        .string()
        .regex(/^[012]{0,1100}$/, "expected only the digits 0, 1 and 2")
        .default("")
        .describe("For an adaptive study, a digit for each earlier trial: the clip that was chosen, or 0 for neither."),
    }),
    answer: CLIP_ANSWER,
  },
  "GET /studies/{id}/preregistration.md": {
    summary: "Export a protocol's pre-registration, under its hash",
    access: "viewer",
    query: z.object({
      version: z.coerce.number().pipe(z.int32()).optional().describe("Left out, the draft."),
    }),
    answer: fileAnswer("text/markdown"),
    audit: true,
  },
  "GET /studies/{id}/protocol.json": {
    summary: "Export a protocol with its uploads",
    access: "viewer",
    query: z.object({
      version: z.coerce.number().pipe(z.int32()).optional().describe("Left out, the draft."),
    }),
    answer: jsonAnswer<ProtocolFile>(),
    audit: true,
  },
} satisfies RouteTable;
