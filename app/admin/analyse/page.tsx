import type { ReactNode } from "react";
import { FileAnalysis } from "@/components/results/file/file-analysis";
import { PageHeader } from "@/components/ui/page-header";
import { requireResearcher } from "@/lib/server/accounts/page-access";

export default async function AnalysePage(): Promise<ReactNode> {
  await requireResearcher();
  return (
    <>
      <PageHeader
        title="Analyse a file"
        description="Scores, tests, screening and equivalence tables for ratings from any tool. The file is read in your browser, and is never sent or stored. Saving a figure sends only what it shows, for the server to draw."
      />
      <FileAnalysis />
    </>
  );
}
