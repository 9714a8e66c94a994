import type { ReactNode } from "react";
import { z } from "zod";
import { DeleteStudy } from "@/components/admin/delete-study";
import { EventTable } from "@/components/admin/event-table";
import { Members, StudyActions } from "@/components/admin/study-settings";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { beforeSchema } from "@/lib/api/paging";
import { requireResearcher, requireStudy } from "@/lib/server/accounts/page-access";
import { getPerson } from "@/lib/server/accounts/people";
import { listEvents } from "@/lib/server/audit";
import { pageQuery, type StudyPageProps } from "@/lib/server/http/page-query";
import { contentsOf } from "@/lib/server/studies/delete";
import { listMembers } from "@/lib/server/studies/members";

export default async function SettingsPage({ params, searchParams }: StudyPageProps): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const { before } = await pageQuery(z.object({ before: beforeSchema }), searchParams);
  const { id, title, slug, archivedAt } = study;
  const canEdit = role === "editor";
  const { userId, isOwner } = await requireResearcher();
  const members = await listMembers(id);
  // An owner edits every study, member or not.
  const dependsOnMembership = isOwner || userId === null ? undefined : (await getPerson(userId)).email;
  return (
    <>
      <Card title="Study">
        <Facts facts={{ Title: title, "Link name": slug, "Id, for the API": <code>{id}</code> }} />
        <StudyActions id={id} title={title} archived={archivedAt !== null} canEdit={canEdit} />
      </Card>
      <Card
        title="Members"
        description="Editors can change everything. Viewers see the design, sessions and results, but no recruitment ids. Owners edit every study."
      >
        <Members id={id} members={members} ownEmail={dependsOnMembership} canEdit={canEdit} />
      </Card>
      {canEdit && (
        <DeleteStudy study={{ id, title, slug, isOpen: study.status === "open" }} contents={await contentsOf(study)} />
      )}
      {canEdit && (
        <Card title="Audit log">
          <EventTable {...(await listEvents(id, before))} isFirstPage={before === undefined} />
        </Card>
      )}
    </>
  );
}
