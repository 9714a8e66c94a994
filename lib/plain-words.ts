import type { z } from "zod";

/** What is wrong with one field. */
export interface Fault {
  /** Dotted, as `recruitment.returnUrl` is, and empty for the whole. */
  path: string;
  /** A clause to follow the field's label, such as "must be a whole number". */
  message: string;
}

type Issue = z.core.$ZodIssue;

// Any other message was written here, with its schema.
const ZODS_OWN = /^(Too (big|small)|Invalid|Unrecognized)\b/;

const TYPES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "a group of settings",
};

const quoted = (words: readonly unknown[]): string => words.map((word) => `“${String(word)}”`).join(", ");

function boundWords(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): string {
  const isBig = issue.code === "too_big";
  const bound = isBig ? issue.maximum : issue.minimum;
  const limit = `${issue.exact ? "exactly" : isBig ? "at most" : "at least"} ${bound}`;
  if (issue.origin === "array") return `must list ${limit}`;
  if (issue.origin === "string") return !isBig && bound === 1 ? "must not be empty" : `must have ${limit} characters`;
  return issue.inclusive === false ? `must be ${isBig ? "less" : "more"} than ${bound}` : `must be ${limit}`;
}

/** A schema's complaint, for someone who has not seen the schema. */
export function plainWords(issue: Issue): string {
  if (!ZODS_OWN.test(issue.message)) return issue.message;
  switch (issue.code) {
    case "too_big":
    case "too_small":
      return boundWords(issue);
    case "invalid_type":
      if (issue.message.endsWith("received undefined")) return "must be given";
      return issue.expected in TYPES ? `must be ${TYPES[issue.expected]}` : "is of the wrong kind";
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${quoted(issue.values)}`;
    case "unrecognized_keys":
      return `there is no setting named ${quoted(issue.keys)}`;
    case "not_multiple_of":
      return `must be a multiple of ${issue.divisor}`;
    case "invalid_format":
      return "is not written in the form that it needs";
    default:
      return "is not one of the things that it can be";
  }
}

export function faultOf(issue: Issue): Fault {
  return { path: issue.path.map(String).join("."), message: plainWords(issue) };
}

const AND = new Intl.ListFormat("en-GB");
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** "a, b and c", each once. */
export const allOf = (items: Iterable<string>): string => AND.format(new Set(items));
export const anyOf = (items: Iterable<string>): string => OR.format(new Set(items));

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function titleFromKey(key: string): string {
  return capitalised(key.replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));
}

/** For a field that has no label at hand: `conditions.2.clipsShown` is "Conditions › 3 › clips shown". */
function titleFromPath(path: string): string {
  const steps = path.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) + 1 : titleFromKey(key).toLowerCase()));
  return capitalised(steps.join(" › "));
}

/** A sentence for each fault, after `place` if there is one. `labelOf` gives a field's own label, where it knows it. */
export function describeFaults(
  { faults, place }: { faults: readonly Fault[]; place?: string },
  labelOf?: (path: string) => string | undefined,
): string {
  const sentences = faults.map(({ path, message }) => {
    // In a file, a field goes by its key.
    const label = labelOf?.(path) ?? (place ? path : titleFromPath(path));
    return `${label ? `${label}: ${message}` : capitalised(message)}.`;
  });
  return (place ? `${place}: ` : "") + [...new Set(sentences)].join(" ");
}
