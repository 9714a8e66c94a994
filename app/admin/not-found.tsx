import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";

export default function NotFoundPage(): ReactNode {
  return (
    <>
      <PageHeader
        title="There is no such page"
        description="Check the link. What it led to may have been deleted, or you may not have access to it. A study's editors can add you under its Settings."
      />
      <Link href="/admin" prefetch={false} className={buttonClass()}>
        Go to your studies
      </Link>
    </>
  );
}
