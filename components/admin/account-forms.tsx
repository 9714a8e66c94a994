"use client";

import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { InputField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { ApiError, api } from "@/lib/browser/api";
import { loadPage } from "./load-page";
import { NewPasswordField } from "./new-password-field";

async function postThenLoad(path: string, body: object, page: string): Promise<void> {
  await api(path, { body });
  await loadPage(page);
}

export function SignInForm({ page }: { page: string }): ReactNode {
  // The workbench keeps its state in the fragment. A browser carries that through a redirect. Next's router does not,
  // but it renders this form before it changes the address.
  const [fragment] = useState(() => globalThis.location?.hash ?? "");
  return (
    <Form
      submitLabel="Sign in"
      onSubmit={(fields) => postThenLoad("/sign-in", fields, page + (location.hash || fragment))}
    >
      <InputField label="Email address" name="email" type="email" autoComplete="username" required />
      <InputField label="Password" name="password" type="password" autoComplete="current-password" required />
    </Form>
  );
}

export function AccountLinkForm({
  secret,
  isNew,
  leastLength,
}: {
  secret: string;
  isNew: boolean;
  leastLength: number;
}): ReactNode {
  return (
    <Form
      submitLabel={isNew ? "Create account" : "Set password"}
      onSubmit={(fields) => postThenLoad(`/account-links/${secret}`, fields, "/admin")}
    >
      {isNew && <InputField label="Name" name="name" autoComplete="name" required />}
      {isNew && (
        <InputField
          label="Email address"
          hint="You sign in with it. No mail is sent."
          name="email"
          type="email"
          autoComplete="username"
          required
        />
      )}
      <NewPasswordField label="Password" leastLength={leastLength} />
      {!isNew && <p className="text-muted text-xs">This signs the account out everywhere, and ends its API tokens.</p>}
    </Form>
  );
}

async function signOut(): Promise<never> {
  await api("/sign-out", { body: {}, needsSignIn: false }).catch((failure) => {
    // A sign-in that has already ended is what was asked for.
    if (!(failure instanceof ApiError && failure.status === 401)) throw failure;
  });
  return loadPage("/sign-in");
}

export function SignOutButton(): ReactNode {
  return (
    <ActionButton variant="quiet" action={signOut}>
      Sign out
    </ActionButton>
  );
}
