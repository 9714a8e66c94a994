import type { ReactNode } from "react";
import { NewStudyForm } from "@/components/admin/new-study-form";
import { PageHeader } from "@/components/ui/page-header";
import { PRESET_NAMES, PRESETS } from "@/lib/design/presets";
import { requireResearcher } from "@/lib/server/accounts/page-access";

export default async function NewStudyPage(): Promise<ReactNode> {
  await requireResearcher();
  const presets = PRESET_NAMES.map((name) => ({
    name,
    title: PRESETS[name].title,
    description: PRESETS[name].description,
  }));
  return (
    <>
      <PageHeader title="New study" />
      <NewStudyForm presets={presets} />
    </>
  );
}
