import type { ReactNode } from "react";
import { z } from "zod";
import { EventTable } from "@/components/admin/event-table";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { beforeSchema } from "@/lib/api/paging";
import { requireOwner } from "@/lib/server/accounts/page-access";
import { listEvents } from "@/lib/server/audit";
import { pageQuery, type SearchParams } from "@/lib/server/http/page-query";

export default async function AuditLogPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  await requireOwner();
  const { before } = await pageQuery(z.object({ before: beforeSchema }), searchParams);
  return (
    <>
      <PageHeader title="Audit log" description="Every change and every export, newest first." />
      <Card>
        <EventTable {...(await listEvents(undefined, before))} isFirstPage={before === undefined} withStudy />
      </Card>
    </>
  );
}
