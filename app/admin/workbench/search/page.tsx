import type { ReactNode } from "react";
import { DocumentTitle } from "@/components/ui/document-title";
import { SearchPage } from "@/components/workbench/search/search-page";
import { requireResearcher } from "@/lib/server/accounts/page-access";

export default async function Page(): Promise<ReactNode> {
  await requireResearcher();
  return (
    <>
      <DocumentTitle title="Search" />
      <SearchPage />
    </>
  );
}
