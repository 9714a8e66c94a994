import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInForm } from "@/components/admin/account-forms";
import { CentredPage } from "@/components/ui/centred-page";
import { findResearcher } from "@/lib/server/accounts/researcher";
import { returnPath } from "@/lib/server/accounts/return-path";
import type { SearchParams } from "@/lib/server/http/page-query";

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { next } = await searchParams;
  const page = returnPath(next);
  // For a tab that is reloaded after signing in with another.
  if (next && (await findResearcher(await headers()))) redirect(page);
  return (
    <CentredPage
      title="Sign in"
      description="For researchers. To take part in a study, use the link that you were given."
    >
      <SignInForm page={page} />
      <p className="text-muted text-xs">
        No account yet? The first start printed a link that creates the owner's. For a lost password, ask an owner for a
        link, or run <code className="whitespace-nowrap">ghostlap reset-password</code> on the server.
      </p>
    </CentredPage>
  );
}
