"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { InputField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { api, whenSignedOut } from "@/lib/browser/api";

/** Asks for the password over the page when a sign-in has ended, so that what was typed there is kept. */
export function SignInAgain({ email }: { email: string }): ReactNode {
  const [waiting, setWaiting] = useState<((signedIn: boolean) => void)[]>([]);
  useEffect(() => whenSignedOut(() => new Promise((resolve) => setWaiting((others) => [...others, resolve]))), []);
  // In an effect, so that requests which began to wait during the sign-in go on too.
  const [outcome, setOutcome] = useState<boolean | null>(null);
  useEffect(() => {
    if (outcome === null) return;
    for (const resolve of waiting) resolve(outcome);
    setWaiting([]);
    setOutcome(null);
  }, [outcome, waiting]);
  if (waiting.length === 0) return null;
  return (
    <Dialog title="Sign in again" onClose={() => setOutcome(false)}>
      <p className="text-sm">Your sign-in has ended. Your work is still on this page, and goes on once you sign in.</p>
      <Form
        submitLabel="Sign in"
        onSubmit={({ password = "" }) =>
          api("POST /sign-in", { body: { email, password } }).then(() => setOutcome(true))
        }
      >
        <InputField label="Email address" name="email" type="email" autoComplete="username" value={email} readOnly />
        <InputField label="Password" name="password" type="password" autoComplete="current-password" required />
      </Form>
    </Dialog>
  );
}
