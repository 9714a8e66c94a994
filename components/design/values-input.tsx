import type { ReactNode } from "react";
import type { z } from "zod";
import { type Controlled, TypedInput } from "@/components/forms/typed-input";
import { faultText, readNumber, readNumbers } from "@/components/forms/typed-numbers";
import { InputError } from "@/lib/input-error";
import { CONDITIONS_LIMIT } from "@/lib/limits";

interface ValuesInputProps extends Controlled<number[]> {
  /** Each number must pass all of these. */
  schemas: z.ZodType[];
}

function readValues(text: string, schemas: readonly z.ZodType[], unit?: string): number[] {
  const values = readNumbers(text, unit).map((value) => value ?? readNumber("null"));
  if (values.length === 0) throw new InputError("Give at least one number");
  if (values.length > CONDITIONS_LIMIT) throw new InputError(`Give at most ${CONDITIONS_LIMIT} numbers`);
  for (const [index, value] of values.entries()) {
    if (values.indexOf(value) < index) throw new InputError(`${value} is listed twice`);
    const [issue] = schemas.flatMap((schema) => schema.safeParse(value).error?.issues ?? []);
    if (issue) throw new InputError(`${value} does not fit. ${faultText(issue)}`);
  }
  return values;
}

/** The values that one setting takes, as a list. */
export function ValuesInput({ schemas, ...rest }: ValuesInputProps): ReactNode {
  const read = (text: string): number[] => readValues(text, schemas, rest.valueUnit ?? rest.unit);
  return <TypedInput {...rest} read={read} write={(values) => values.join(", ")} />;
}
