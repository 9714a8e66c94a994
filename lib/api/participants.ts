import { z } from "zod";
import { trialAnswerSchema } from "@/lib/protocol/answer";
import { type Clearance, clearanceAnswersSchema } from "@/lib/protocol/clearance";
import { type Completion, deviceSchema, type Prospect, type SessionState } from "@/lib/protocol/session-state";
import { stageSchema } from "@/lib/protocol/stage";
import { CLIP_ANSWER, EMPTY_ANSWER, jsonAnswer, type RouteTable } from "./declaration";

/** All by which someone who comes back can be known. */
export const identitySchema = z.strictObject({
  externalId: z.string().trim().max(500).nullish().describe("The id that a recruitment service gave the participant."),
  invitation: z.string().max(100).optional().describe("The code in a single-use link."),
  joinKey: z
    .string()
    .min(16)
    .max(100)
    .optional()
    .describe("A random key: joining again with it gives the same session."),
});

export const wishedLanguage = z.string().max(40).optional();

export const prospectSchema = identitySchema.extend({
  language: wishedLanguage.describe("The language to answer in, if the study offers it."),
});

export const joinSchema = identitySchema.extend({
  language: wishedLanguage.describe("One that the study offers. Left out, its first. A session never changes it."),
  consent: z.literal(true, "taking part needs consent: true"),
  recruitment: z
    .record(z.string().max(60), z.string().max(500))
    .refine((fields) => Object.keys(fields).length <= 10, "at most 10 parameters")
    .optional()
    .describe("The service's other parameters."),
  version: z.int().optional().describe("The version whose consent text was shown. No session is made in another."),
  stage: stageSchema.optional().describe("The stage that was shown. No session is made in another."),
});

export const partSchema = z.coerce.number().int().min(0).default(0).describe("1 for the second clip of a pair.");

export const PARTICIPANT_ROUTES = {
  "POST /join/{slug}": {
    summary: "Join a study, or resume a session",
    access: "public",
    body: joinSchema,
    answer: jsonAnswer<SessionState & { token: string }>(),
  },
  "POST /join/{slug}/prospect": {
    summary: "See what joining would lead to",
    access: "public",
    body: prospectSchema,
    answer: jsonAnswer<Prospect>(),
  },
  "POST /join/{slug}/withdraw": {
    summary: "Withdraw earlier sessions, without joining",
    access: "public",
    body: identitySchema,
    answer: jsonAnswer<{ participant: string }>(),
  },
  "GET /session": {
    summary: "Read where the session stands",
    access: "participant",
    answer: jsonAnswer<SessionState>(),
  },
  "PUT /session/clearance": {
    summary: "Answer the eligibility questions or the comprehension check",
    access: "participant",
    body: clearanceAnswersSchema,
    answer: jsonAnswer<Clearance>(),
  },
  "POST /session/failed-practice": {
    summary: "End a session whose driving practice was not passed",
    access: "participant",
    answer: jsonAnswer<Clearance>(),
  },
  "GET /session/clips/{index}": {
    summary: "Download a trial's clip",
    access: "participant",
    query: z.object({ part: partSchema }),
    answer: CLIP_ANSWER,
  },
  "POST /session/complete": { summary: "Finish the session", access: "participant", answer: jsonAnswer<Completion>() },
  "PUT /session/device": {
    summary: "Store the device check",
    access: "participant",
    body: deviceSchema,
    answer: EMPTY_ANSWER,
  },
  "PUT /session/questionnaires/{when}": {
    summary: "Store the questionnaire before or after",
    access: "participant",
    body: z.strictObject({ answers: z.record(z.string(), z.union([z.string(), z.number()])) }),
    answer: EMPTY_ANSWER,
  },
  "PUT /session/trials/{index}": {
    summary: "Store a trial's answers",
    access: "participant",
    body: trialAnswerSchema,
    answer: EMPTY_ANSWER,
  },
  "POST /session/withdraw": { summary: "Withdraw from the study", access: "participant", answer: EMPTY_ANSWER },
} satisfies RouteTable;
