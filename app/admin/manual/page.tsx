import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ManualPage } from "@/components/manual/manual-page";
import { MANUAL_INDEX } from "@/lib/manual/addresses";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { readManualPage } from "@/lib/server/manual";

export default async function Page(): Promise<ReactNode> {
  await requireResearcher();
  return <ManualPage file={MANUAL_INDEX} text={(await readManualPage(MANUAL_INDEX)) ?? notFound()} />;
}
