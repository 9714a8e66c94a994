import type { ReactNode } from "react";
import { CentredPage } from "@/components/ui/centred-page";

export default function NotFoundPage(): ReactNode {
  return (
    <CentredPage
      title="There is no such page"
      description="Check the link. If it is to a study, the study may not have opened yet."
    />
  );
}
