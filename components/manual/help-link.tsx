"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { BASE_PATH } from "@/lib/browser/api";
import { MANUAL_PATH } from "@/lib/manual/addresses";
import { helpFor } from "@/lib/manual/help";

/** It opens another tab, so that work in hand stays as it is. */
export function HelpLink(): ReactNode {
  const pathname = usePathname();
  if (pathname.startsWith(MANUAL_PATH)) return null;
  return (
    <a
      href={BASE_PATH + MANUAL_PATH + helpFor(pathname)}
      target="_blank"
      rel="noopener"
      title="What the manual says about this page, in a new tab"
      className={buttonClass({ variant: "quiet" })}
    >
      Help
    </a>
  );
}
