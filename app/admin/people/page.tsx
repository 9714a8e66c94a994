import type { ReactNode } from "react";
import { People } from "@/components/admin/people";
import { UnusedLinks } from "@/components/admin/unused-links";
import { PageHeader } from "@/components/ui/page-header";
import { LINK_DAYS, listLinks } from "@/lib/server/accounts/links";
import { requireOwner } from "@/lib/server/accounts/page-access";
import { listPeople } from "@/lib/server/accounts/people";

export default async function PeoplePage(): Promise<ReactNode> {
  const { userId } = await requireOwner();
  return (
    <>
      <PageHeader title="People" />
      <People people={await listPeople()} yourId={userId} linkDays={LINK_DAYS} />
      <UnusedLinks links={await listLinks()} />
    </>
  );
}
