import { z } from "zod";
import { line } from "@/lib/protocol/fields";
import { EMPTY_ANSWER, jsonAnswer, type RouteTable } from "./declaration";
import { beforeSchema } from "./paging";

export const PASSWORD_LENGTH = { min: 10, max: 128 };

export const emailSchema = z.string().trim().toLowerCase().max(200).pipe(z.email("is not an email address"));

const passwordSchema = z
  .string()
  .min(PASSWORD_LENGTH.min, `use at least ${PASSWORD_LENGTH.min} characters`)
  .max(PASSWORD_LENGTH.max);

export const linkBodySchema = z.strictObject({
  password: passwordSchema,
  name: z.string().trim().min(1).max(100).optional().describe("For a new account."),
  email: emailSchema.optional().describe("For a new account."),
});

const roleSchema = z.enum(["owner", "researcher"]);

export type AccountRole = z.output<typeof roleSchema>;

export interface Person {
  id: string;
  name: string;
  email: string;
  role: AccountRole;
}

export interface UnusedLink {
  /** The hash of its secret, from which the link cannot be made. */
  id: string;
  /** Whose password it resets. */
  email: string | null;
  purpose: "setup" | "invite" | "reset";
  /** That of the account which it would create. */
  role: AccountRole | null;
  makerId: string | null;
  madeBy: string | null;
  expiresAt: Date;
}

export interface TokenSummary {
  id: string;
  name: string;
  createdAt: Date;
}

interface LoggedEvent {
  id: number;
  at: Date;
  actor: string;
  /** The summary of the route that was called. */
  action: string;
  detail: string;
  /** The action and its detail, as a sentence. */
  description: string;
  studyId: string | null;
  study: { title: string } | null;
  /** The title of the study, once that has been deleted. */
  deletedStudy: string | null;
}

export interface EventPage {
  events: LoggedEvent[];
  /** The `before` of the next, older page. */
  next: number | null;
}

export const ACCOUNT_ROUTES = {
  "POST /account-links/{secret}": {
    summary: "Use a one-time link to create an account or set a password",
    access: "public",
    body: linkBodySchema,
    answer: EMPTY_ANSWER,
  },
  "GET /events": {
    summary: "Read the audit log",
    access: "owner",
    query: z.object({ before: beforeSchema }),
    answer: jsonAnswer<EventPage>(),
  },
  "PUT /password": {
    summary: "Change your password",
    access: "researcher",
    body: z.strictObject({ current: z.string().max(1000), password: passwordSchema }),
    answer: EMPTY_ANSWER,
  },
  "GET /people": { summary: "List accounts", access: "owner", answer: jsonAnswer<{ people: Person[] }>() },
  "PATCH /people/{person}": {
    summary: "Change an account's role",
    access: "owner",
    body: z.strictObject({ role: roleSchema }),
    answer: EMPTY_ANSWER,
  },
  "DELETE /people/{person}": { summary: "Remove an account", access: "owner", answer: EMPTY_ANSWER },
  "POST /people/{person}/reset-link": {
    summary: "Make a password reset link",
    access: "owner",
    answer: jsonAnswer<{ url: string }>(),
    status: 201,
  },
  "POST /people/invitations": {
    summary: "Invite a researcher",
    access: "owner",
    body: z.strictObject({ role: roleSchema }),
    answer: jsonAnswer<{ url: string }>(),
    status: 201,
  },
  "GET /people/links": {
    summary: "List the invitations and reset links that still work",
    access: "owner",
    answer: jsonAnswer<{ links: UnusedLink[] }>(),
  },
  "DELETE /people/links/{link}": { summary: "Revoke an unused link", access: "owner", answer: EMPTY_ANSWER },
  "POST /sign-in": {
    summary: "Sign in",
    access: "public",
    body: z.strictObject({ email: emailSchema, password: z.string().max(1000) }),
    answer: EMPTY_ANSWER,
  },
  "POST /sign-out": { summary: "Sign out", access: "researcher", answer: EMPTY_ANSWER, audit: false },
  "GET /tokens": {
    summary: "List your API tokens",
    access: "researcher",
    answer: jsonAnswer<{ tokens: TokenSummary[] }>(),
  },
  "POST /tokens": {
    summary: "Make an API token",
    access: "researcher",
    body: z.strictObject({ name: line(100) }),
    answer: jsonAnswer<{ id: string; token: string }>(),
    status: 201,
  },
  "DELETE /tokens/{token}": { summary: "Revoke an API token", access: "researcher", answer: EMPTY_ANSWER },
} satisfies RouteTable;
