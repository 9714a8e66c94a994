"use client";

import { type ReactNode, use } from "react";
import { Badge } from "@/components/ui/notice";
import { Downloads, type Format } from "./downloads";
import { Filtered, fileStem, ShownStage, stageBadge } from "./marking";

export const FRAME_CLASS = "min-w-0 space-y-3 rounded-lg border border-line bg-white p-5";

export function FrameHeading({ name, title, formats }: { name: string; title: string; formats: Format[] }): ReactNode {
  const stage = use(ShownStage);
  const marks = [stageBadge(stage), use(Filtered)].filter((mark) => mark !== null);
  return (
    <div className="flex items-start justify-between gap-4">
      <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1">
        <h2 data-title className="wrap-anywhere font-semibold">
          {title}
        </h2>
        {marks.map((mark) => (
          <span key={mark} data-mark>
            <Badge tone="warning">{mark}</Badge>
          </span>
        ))}
      </div>
      <Downloads title={title} stem={fileStem(name, stage)} formats={formats} />
    </div>
  );
}
