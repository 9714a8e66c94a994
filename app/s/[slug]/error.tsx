"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CentredPage } from "@/components/ui/centred-page";

/** The study's own words are in the database, which may be what failed. */
export default function StudyErrorPage(): ReactNode {
  return (
    <CentredPage
      title="The study cannot be shown just now"
      description="Any answers that you have given are kept. Please try again in a moment. If this keeps happening, tell the researcher."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </CentredPage>
  );
}
