import { z } from "zod";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { checkProtocol, protocolSchema } from "@/lib/methods/protocol-schema";
import { capitalised, faultOf } from "@/lib/plain-words";
import { type Condition, conditionSchema, type Protocol } from "@/lib/protocol/schema";

/** Something to say about one place in a protocol, such as `conditions.3.name`. */
export interface Remark {
  path: string;
  message: string;
}

interface Checked {
  /** As the server will read it: trimmed, and with its defaults. */
  value: unknown;
  problems: Remark[];
}

function check(schema: z.ZodType, given: unknown): Checked {
  const { data, error } = schema.safeParse(given);
  const problems = (error?.issues ?? []).map(faultOf).map(({ path, message }) => ({
    path,
    // The schema's own words for a missing upload are meant for those who write JSON.
    message: path.endsWith(".asset") ? "Choose a file." : `${capitalised(message)}.`,
  }));
  return { value: data, problems };
}

function problemsOf(parts: [key: string | number, checked: Checked][]): Remark[] {
  return parts.flatMap(([key, { problems }]) =>
    problems.map(({ path, message }) => ({ path: path ? `${key}.${path}` : String(key), message })),
  );
}

// An edit leaves most conditions the same objects, so only the edited ones are checked again.
const known = new WeakMap<Condition, Checked>();

function checkConditions(conditions: readonly Condition[], mayBeEmpty: boolean): Checked {
  if ((conditions.length === 0 && !mayBeEmpty) || conditions.length > CONDITIONS_LIMIT) {
    const message = `There are ${conditions.length} conditions, and a study can have from 1 to ${CONDITIONS_LIMIT}.`;
    return { value: conditions, problems: [{ path: "", message }] };
  }
  const each = conditions.map((condition) => {
    const checked = known.get(condition) ?? check(conditionSchema, condition);
    known.set(condition, checked);
    return checked;
  });
  return { value: each.map(({ value }) => value), problems: problemsOf([...each.entries()]) };
}

const consistent = z.custom<Protocol>().superRefine(checkProtocol);

/** All that `protocolSchema` would refuse in a draft, quickly enough to run at each keystroke. */
export function findProblems(draft: Protocol, mayBeEmpty = false): Remark[] {
  const fields = Object.entries(protocolSchema.shape).map(([key, schema]): [string, Checked] => [
    key,
    key === "conditions" ? checkConditions(draft.conditions, mayBeEmpty) : check(schema, draft[key as keyof Protocol]),
  ]);
  const problems = problemsOf(fields);
  if (problems.length > 0) return problems;
  return check(consistent, Object.fromEntries(fields.map(([key, { value }]) => [key, value]))).problems;
}

export function remarksUnder(remarks: readonly Remark[], prefix: string): Remark[] {
  return remarks.filter(({ path }) => path === prefix || path.startsWith(`${prefix}.`));
}
