import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ManualPage } from "@/components/manual/manual-page";
import { fileOfPage } from "@/lib/manual/addresses";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { readManualPage } from "@/lib/server/manual";

export default async function Page({ params }: { params: Promise<{ page: string }> }): Promise<ReactNode> {
  await requireResearcher();
  const file = fileOfPage((await params).page) ?? notFound();
  return <ManualPage file={file} text={(await readManualPage(file)) ?? notFound()} />;
}
