import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Task } from "@/lib/browser/simulation-hooks";

type StatusProps = Pick<Task<never, unknown>, "progress" | "error" | "cancel"> & { things?: "runs" | "steps" };

export function TaskStatus({ progress, error, cancel, things = "runs" }: StatusProps): ReactNode {
  if (!progress) return error && <Notice tone="error">It stopped: {error}</Notice>;
  return (
    <div className="flex items-center gap-4">
      <ProgressBar label={things === "runs" ? "Runs done" : "Steps done"} {...progress} />
      <span className="whitespace-nowrap text-muted text-sm tabular-nums">
        {progress.total > 0 ? `${progress.done} of ${progress.total} ${things}` : "Starting…"}
      </span>
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}
