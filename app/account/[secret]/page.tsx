import Link from "next/link";
import type { ReactNode } from "react";
import { AccountLinkForm } from "@/components/admin/account-forms";
import { CentredPage } from "@/components/ui/centred-page";
import { PASSWORD_LENGTH } from "@/lib/api/accounts";
import { findLink } from "@/lib/server/accounts/links";

const TITLES = { setup: "Create the owner's account", invite: "Create your account", reset: "Set a new password" };

export default async function AccountLinkPage({ params }: { params: Promise<{ secret: string }> }): Promise<ReactNode> {
  const { secret } = await params;
  const link = await findLink(secret);
  if (!link) {
    return (
      <CentredPage
        title="This link no longer works"
        description="It has been used or revoked, or it has expired. An owner can make a new one."
      >
        <Link href="/sign-in" className="link text-sm">
          Sign in
        </Link>
      </CentredPage>
    );
  }
  return (
    <CentredPage title={TITLES[link.purpose]} description={link.user?.email}>
      <AccountLinkForm secret={secret} isNew={!link.user} leastLength={PASSWORD_LENGTH.min} />
    </CentredPage>
  );
}
