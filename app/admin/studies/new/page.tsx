import type { ReactNode } from "react";
import { NewStudyForm } from "@/components/admin/new-study-form";
import { PageHeader } from "@/components/ui/page-header";
import { PRESETS } from "@/lib/design/presets";
import { requireResearcher } from "@/lib/server/accounts/page-access";

export default async function NewStudyPage(): Promise<ReactNode> {
  await requireResearcher();
  const presets = Object.entries(PRESETS).map(([name, { title, description }]) => ({ name, title, description }));
  return (
    <>
      <PageHeader title="New study" />
      <NewStudyForm presets={presets} />
    </>
  );
}
