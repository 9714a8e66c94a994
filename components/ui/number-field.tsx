"use client";

import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import type { z } from "zod";
import { checked, readNumber } from "@/components/forms/typed-numbers";
import { isInputError } from "@/lib/input-error";
import { InputField } from "./field";

interface NumberFieldProps extends Omit<ComponentProps<typeof InputField>, "type" | "value" | "defaultValue"> {
  /** Checks the number. If it allows null, the field may be left empty. */
  schema: z.ZodType;
  defaultValue?: number | null;
}

/** What a NumberField has submitted. */
export function submittedNumber(text: string | undefined): number | null {
  return text?.trim() ? readNumber(text) : null;
}

function faultIn(text: string, schema: z.ZodType): string {
  try {
    checked(schema, text.trim() === "" && schema.safeParse(null).success ? null : readNumber(text));
    return "";
  } catch (error) {
    if (!isInputError(error)) throw error;
    return `${error.message}.`;
  }
}

/** A number in a form that is submitted whole. The browser's own number field would drop the comma of "0,5" unseen. */
export function NumberField({ schema, defaultValue, hint, onChange, ...rest }: NumberFieldProps): ReactNode {
  const [text, setText] = useState(String(defaultValue ?? ""));
  const fault = faultIn(text, schema);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.setCustomValidity(fault), [fault]);
  const shown = text === "" ? "" : fault;
  return (
    <InputField
      autoComplete="off"
      {...rest}
      {...(shown && { "aria-invalid": true })}
      ref={input}
      hint={shown ? <span className="text-red-800">{shown}</span> : hint}
      value={text}
      onChange={(event) => {
        setText(event.target.value);
        onChange?.(event);
      }}
    />
  );
}
