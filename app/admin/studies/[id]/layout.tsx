import type { ReactNode } from "react";
import { StatusBadge } from "@/components/admin/status-badges";
import { Badge } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { isExample } from "@/lib/design/example";
import { requireStudy } from "@/lib/server/accounts/page-access";
import { statusOf } from "@/lib/server/studies/describe";

interface StudyLayoutProps {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

const PAGES = {
  "": "Overview",
  "/design": "Design",
  "/rehearse": "Rehearse",
  "/recruit": "Recruit",
  "/sessions": "Sessions",
  "/results": "Results",
  "/settings": "Settings",
};

export default async function StudyLayout({ params, children }: StudyLayoutProps): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const tabs = Object.entries(PAGES).map(([path, label]) => ({ href: `/admin/studies/${study.id}${path}`, label }));
  const badges = (
    <>
      {role === "viewer" && <Badge>View only</Badge>}
      {study.archivedAt && <Badge>Archived</Badge>}
      <StatusBadge status={statusOf(study)} stage={study.stage} isExample={isExample(study)} />
    </>
  );
  return (
    <>
      <div className="space-y-1 border-line border-b">
        <PageHeader title={study.title} actions={badges} />
        <Tabs label="Study" tabs={tabs} />
      </div>
      {children}
    </>
  );
}
