import type { z } from "zod";
import { type Fault, faultOf } from "./plain-words";

/** The user's input is at fault, and the message names the cause: exit 2 at the command line, 400 over HTTP. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** The same causes in plain words, field by field, for a page to put beside its own labels. */
  faults: readonly Fault[] = [];
  /** What the faults' paths lie in, such as a line of a file. */
  place?: string;
}

/** By name, because the class is bundled once for the app and once for the command and its workers. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

const MOST_ISSUES_SHOWN = 5;

function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return field ? `${field.replace(/^\./, "")}: ${issue.message}` : issue.message;
}

/** Names each faulty field, after `place` if one is given. */
export function inputErrorOf({ issues }: z.ZodError, place?: string): InputError {
  const shown = issues.slice(0, MOST_ISSUES_SHOWN);
  const causes = shown.map(describeIssue).join("; ");
  return Object.assign(new InputError(place ? `${place}: ${causes}` : causes), { faults: shown.map(faultOf), place });
}

/** Validates a value, or throws an InputError. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown, place?: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw inputErrorOf(result.error, place);
}
