"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import { FaultyFieldList, TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { explain, faultsOf } from "@/lib/browser/explain";
import { Button, type ButtonLook } from "./button";
import { RefusedFields } from "./field";
import { Notice } from "./notice";
import { useAction } from "./use-action";

interface FormProps extends ButtonLook {
  submitLabel: string;
  /**
   * Gets the named fields' text. A failure is shown above the button, and what was typed stays. A field that the server
   * refuses is called by its label, so give it the `name` that its value has in the request.
   */
  onSubmit: (fields: Record<string, string>) => Promise<unknown>;
  children?: ReactNode;
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The control that is named by the path, or else by its last key that names one. */
function controlAt(form: HTMLFormElement, path: string): Control | undefined {
  const controls = [...form.querySelectorAll<Control>("input[name], select[name], textarea[name]")];
  return [path, ...path.split(".").reverse()].flatMap((key) => controls.filter(({ name }) => name === key))[0];
}

export function Form({ submitLabel, onSubmit, variant = "primary", children }: FormProps): ReactNode {
  const { run, pending, error } = useAction();
  const [typed, faulty] = useFaultyFields();
  const [refused, setRefused] = useState<string[]>([]);
  const [held, setHeld] = useState(false);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    setHeld(faulty.length > 0);
    if (faulty.length > 0) return;
    const describe = (failure: unknown): string => {
      const controls = faultsOf(failure).flatMap(({ path }) => controlAt(form, path) ?? []);
      setRefused(controls.map(({ name }) => name));
      controls[0]?.focus();
      return explain(failure, (path) => controlAt(form, path)?.labels?.[0]?.textContent);
    };
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    setRefused([]);
    run(() => onSubmit(Object.fromEntries(fields)), describe);
  };
  return (
    // POST, so that a submission before the page's script has loaded puts no password in the address.
    <form method="post" onSubmit={submit} className="space-y-4">
      <RefusedFields value={refused}>
        <TypedForm fields={typed}>{children}</TypedForm>
      </RefusedFields>
      {held && <FaultyFieldList fields={typed} />}
      {error && <Notice tone="error">{error}</Notice>}
      <Button type="submit" variant={variant} disabled={pending}>
        {submitLabel}
      </Button>
    </form>
  );
}
