"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { useNotices } from "./marking";

export const FRAME_CLASS = "min-w-0 space-y-3 rounded-lg border border-line bg-white p-5";

/** `children` are its downloads. */
export function FrameHeading({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const notices = useNotices();
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-1">
      <div className="flex min-w-0 flex-1 basis-52 flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="wrap-anywhere font-semibold">{title}</h2>
        {notices.map((notice) => (
          <Badge key={notice} tone="warning">
            {notice}
          </Badge>
        ))}
      </div>
      {children}
    </div>
  );
}
