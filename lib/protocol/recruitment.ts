import { z } from "zod";

const webAddress = z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2000);
const address = webAddress.nullable().default(null);

/** How people reach a study and leave it. It is not part of the protocol, and can change without a new version. */
export const recruitmentSchema = z.strictObject({
  service: z.enum(["none", "prolific", "sona", "other"]).default("none"),
  idParameter: z
    .string()
    .regex(/^[A-Za-z0-9_.-]{1,60}$/, "use letters, digits, dots, hyphens and underscores")
    .refine((name) => name !== "invite" && name !== "lab", "this parameter has another use")
    .default("id")
    .describe("The link's parameter that holds a participant's id. Prolific's is always PROLIFIC_PID."),
  completionCode: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .nullable()
    .default(null)
    .describe("Null gives each session its own."),
  returnUrl: address.describe("Where finishers go. {id} and {code} are filled in."),
  noConsentUrl: address.describe("Where those go who decline, withdraw or are turned away."),
  unsuitableDeviceUrl: address,
  // Never defaulted: settings that were stored without it must equal what is read of them.
  screenedOutUrl: webAddress.nullish().describe("Where those go who are screened out. Only they are told it."),
  invitationOnly: z.boolean().default(false),
  targetSessions: z
    .int()
    .min(1)
    .max(1_000_000)
    .nullable()
    .default(null)
    .describe("This many finished live sessions close the study. Without a service, no more are under way either."),
  abandonAfterMinutes: z
    .number()
    .positive()
    .max(100_000)
    .default(60)
    .describe("A session silent for this long gives up its place."),
});

export type Recruitment = z.output<typeof recruitmentSchema>;

/** How many single-use links can be made at once. */
export const invitationCountSchema = z.int().min(1).max(5000);

/** For a viewer. Whoever has a completion code, or an address that holds one, can claim payment with it. */
export function withoutCodes({ screenedOutUrl, ...recruitment }: Recruitment): Recruitment {
  return { ...recruitment, completionCode: null, returnUrl: null, noConsentUrl: null, unsuitableDeviceUrl: null };
}

export const SERVICE_NAMES: Record<Recruitment["service"], string> = {
  none: "None: a plain link",
  prolific: "Prolific",
  sona: "SONA",
  other: "Another service",
};

/** Without an id, a participant could not be paid or credited. */
export function needsId({ service, returnUrl }: Recruitment): boolean {
  return service !== "none" || Boolean(returnUrl?.includes("{id}"));
}

/** The service's front page, for an ending with no address of its own. The return address itself would give credit. */
export function serviceHomeOf({ service, returnUrl }: Recruitment): string | null {
  if (service === "none") return null;
  if (returnUrl) return `${new URL(returnUrl).origin}/`;
  return service === "prolific" ? "https://app.prolific.com/" : null;
}

/** The settings in which two differ. */
export function differingSettings(first: Recruitment, second: Recruitment): (keyof Recruitment)[] {
  const keys = Object.keys(recruitmentSchema.shape) as (keyof Recruitment)[];
  return keys.filter((key) => (first[key] ?? null) !== (second[key] ?? null));
}

export function idParameterOf({ service, idParameter }: Recruitment): string {
  return service === "prolific" ? "PROLIFIC_PID" : idParameter;
}

/** Such as `{{%PROLIFIC_PID%}}`, `%SURVEY_CODE%` or `${e://Field/id}`: taken as an id, it would merge everyone. */
export function isUnfilledPlaceholder(id: string): boolean {
  return /^(\$?\{.*\}|%.+%|\[%.*%\]|%7B.*%7D)$/is.test(id);
}

export function fillReturnUrl(url: string, values: { id: string | null; code: string | null }): string {
  return url.replace(/\{(id|code)\}/g, (_, name: "id" | "code") => encodeURIComponent(values[name] ?? ""));
}

/** Null where there is no address, or it has a place for an id and would credit nobody without one. */
export function addressFor(
  url: string | null | undefined,
  values: { id: string | null; code: string | null },
): string | null {
  return url && (values.id !== null || !url.includes("{id}")) ? fillReturnUrl(url, values) : null;
}

/** The link to paste into the service, with the placeholders that the service fills in. */
export function recruitmentLink(joinUrl: string, recruitment: Recruitment): string {
  const queries: Record<Recruitment["service"], string> = {
    none: "",
    prolific: "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
    sona: `?${recruitment.idParameter}=%SURVEY_CODE%`,
    other: `?${recruitment.idParameter}={id}`,
  };
  return joinUrl + queries[recruitment.service];
}
