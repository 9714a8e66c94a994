"use client";

import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { InputField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { ApiError, api } from "@/lib/browser/api";
import { loadPage } from "./load-page";
import { NewPasswordField } from "./new-password-field";

export function SignInForm({ page }: { page: string }): ReactNode {
  // The workbench keeps its state in the fragment. A browser carries that through a redirect. Next's router does not,
  // but it renders this form before it changes the address.
  const [fragment] = useState(() => globalThis.location?.hash ?? "");
  const signIn = async ({ email = "", password = "" }: Record<string, string>): Promise<void> => {
    const destination = page + (location.hash || fragment);
    await api("POST /sign-in", { body: { email, password } });
    await loadPage(destination);
  };
  return (
    <Form submitLabel="Sign in" onSubmit={signIn}>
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
  const redeem = async ({ name, email, password = "" }: Record<string, string>): Promise<void> => {
    await api("POST /account-links/{secret}", { params: { secret }, body: { name, email, password } });
    await loadPage("/admin");
  };
  return (
    <Form submitLabel={isNew ? "Create account" : "Set password"} onSubmit={redeem}>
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
  await api("POST /sign-out", { needsSignIn: false }).catch((failure) => {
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
