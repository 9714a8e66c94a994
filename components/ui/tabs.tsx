"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

export interface Tab {
  href: string;
  label: string;
}

/** Links to sibling pages. The one with the longest address that the present page lies under is marked. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const path = `${usePathname()}/`;
  const current = tabs
    .filter(({ href }) => path.startsWith(`${href}/`))
    .sort((a, b) => b.href.length - a.href.length)[0];
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-1">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-current={tab === current ? "page" : undefined}
          className="whitespace-nowrap border-transparent border-b-2 px-2 py-2 font-medium text-muted text-sm -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink sm:px-3 sm:py-3"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
