"use client";

import { type ReactNode, useState } from "react";
import type { z } from "zod";
import { isInputError } from "@/lib/input-error";
import { useFaultyText } from "./faulty-fields";
import { Labelled, type Labels } from "./labelled";
import { asPercentage, checked, percentageAdvice, readNumber, readNumbers } from "./typed-numbers";

export interface Controlled<Value> extends Labels {
  value: Value;
  onChange: (value: Value) => void;
  /** Tells it from another field of the same title in its view. */
  path?: string;
  /** The unit of its numbers, if the label shows something else. */
  valueUnit?: string;
}

interface TypedInputProps<Value> extends Controlled<Value> {
  /** Throws an InputError for text that gives no valid value. */
  read: (text: string) => Value;
  write: (value: Value) => string;
  placeholder?: string;
  /** The value said another way, at the end of the field. */
  gloss?: string;
}

interface Typing<Value> {
  text: string;
  /** The value in use, as written. Any other came from elsewhere, and ends the typing. */
  standsFor: string;
  before: Value;
}

/**
 * Applies each valid value as it is typed. Faulty text puts back the value from before the typing, since its beginning
 * may have been valid, as the "1,5" of "1,500" is. It then holds up its form until it is mended.
 */
export function TypedInput<Value>(props: TypedInputProps<Value>): ReactNode {
  const { value, onChange, read, write, placeholder, gloss, path, valueUnit = props.unit, ...labels } = props;
  const written = write(value);
  const [typing, setTyping] = useState<Typing<Value> | null>(null);
  const [faulty, setFaulty] = useFaultyText(path ?? labels.title, labels.title);
  if (typing && typing.standsFor !== written) setTyping(null);
  if (faulty && ![faulty.standsFor, faulty.undone].includes(written)) setFaulty(null);

  const type = (text: string): void => {
    const before = typing ? typing.before : value;
    try {
      const next = read(text);
      setTyping({ text, standsFor: write(next), before });
      setFaulty(null);
      onChange(next);
    } catch (error) {
      if (!isInputError(error)) throw error;
      setTyping(null);
      setFaulty({ text, standsFor: write(before), undone: written, fault: error.message });
      if (write(before) !== written) onChange(before);
    }
  };
  const inUse = written && written.length < 20 ? ` Still using ${written}.` : " Not applied.";
  return (
    <Labelled
      {...labels}
      fault={faulty ? `${faulty.fault}.${inUse}${percentageAdvice(faulty.text, valueUnit)}` : labels.fault}
      control={({ className, ...control }) => (
        <div className="relative">
          <input
            {...control}
            className={`${className} tabular-nums`}
            autoComplete="off"
            placeholder={placeholder}
            value={faulty?.text ?? typing?.text ?? written}
            onChange={(event) => type(event.target.value)}
            onBlur={() => setTyping(null)}
          />
          {gloss && !faulty && (
            <span className="pointer-events-none absolute inset-y-px right-px flex items-center rounded-md bg-white px-2 text-muted text-xs">
              = {gloss}
            </span>
          )}
        </div>
      )}
    />
  );
}

/** `schema` checks the number. If it allows null, so does an empty field. */
export function NumberInput({ schema, ...rest }: Controlled<number | null> & { schema: z.ZodType }): ReactNode {
  const nullable = schema.safeParse(null).success;
  const { unit, value } = rest;
  return (
    <TypedInput
      {...rest}
      placeholder={nullable ? "none" : undefined}
      gloss={asPercentage(value, unit)}
      read={(text) => (nullable && text.trim() === "" ? null : checked(schema, readNumber(text, unit)))}
      write={(number) => String(number ?? "")}
    />
  );
}

/** `schema` checks the whole list. */
export function NumberListInput({ schema, ...rest }: Controlled<number[]> & { schema: z.ZodType }): ReactNode {
  return (
    <TypedInput
      wide
      {...rest}
      read={(text) => checked(schema, readNumbers(text, rest.unit)) as number[]}
      write={(values) => values.map(String).join(", ")}
    />
  );
}
