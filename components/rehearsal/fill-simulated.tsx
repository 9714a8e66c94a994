"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { counted } from "@/lib/analysis/wording";
import { api } from "@/lib/browser/api";
import { describeQueuePlace } from "@/lib/queue-place";
import { type FillStatus, fillSchema, type RaterModel } from "@/lib/rehearsal/settings";

interface FillSimulatedProps {
  studyId: string;
  canEdit: boolean;
  /** Default: the usual one. */
  model?: RaterModel;
  /** On the page of the simulated results themselves. */
  besideResults?: boolean;
}

const POLL_MS = 700;
const USUAL = fillSchema.parse({});

/** Fills a study's simulated stage in one click, follows the work, and then offers its results. */
export function FillSimulated({ studyId, canEdit, model, besideResults }: FillSimulatedProps): ReactNode {
  const router = useRouter();
  const [status, setStatus] = useState<FillStatus | null>(null);
  const [failures, setFailures] = useState(0);
  useEffect(() => {
    if (status && !status.progress) return;
    const stop = new AbortController();
    const poll = async (): Promise<void> => {
      const next = await api("GET /studies/{id}/simulated-sessions", {
        params: { id: studyId },
        signal: stop.signal,
      }).catch(() => null);
      if (stop.signal.aborted) return;
      // The server may be restarting, and the work goes on once it is back.
      setFailures(next ? 0 : failures + 1);
      if (next) setStatus(next);
      if (status && next && !next.progress) router.refresh();
    };
    const timer = setTimeout(poll, status || failures > 0 ? POLL_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [studyId, router, status, failures]);

  const unreachable = failures > 0 && <Notice tone="warning">The server is not answering. Trying again…</Notice>;
  if (!status) return <div className="min-h-8.5">{unreachable}</div>;
  const { sessions, stale, progress, error } = status;
  const params = { id: studyId };
  const empty = () => api("DELETE /studies/{id}/simulated-sessions", { params });
  const fill = () => api("POST /studies/{id}/simulated-sessions", { params, body: { model } }).then(setStatus);
  const clear = canEdit && (
    <DialogButton
      label={progress ? "Stop and clear" : "Clear"}
      title="Clear the simulated stage?"
      submitLabel="Delete simulated sessions"
      variant="danger"
      onSubmit={() => empty().then(setStatus)}
    >
      <p>Every session in the simulated stage is deleted. Live and pilot sessions are not touched.</p>
    </DialogButton>
  );
  return (
    <div className="space-y-3">
      {unreachable}
      {error && <Notice tone="error">{error}</Notice>}
      {stale && !progress && (
        <Notice tone="warning">
          The design has been edited since these simulated raters took it, so their results are of the earlier design.
        </Notice>
      )}
      {progress ? (
        <div className="space-y-1">
          <div className="flex items-center gap-4">
            <ProgressBar label={`Making ${progress.making}`} done={progress.done} total={progress.total} />
            <span className="whitespace-nowrap text-muted text-sm tabular-nums">
              {progress.done} of {progress.total} {progress.making}
            </span>
            {clear}
          </div>
          <p className="min-h-4 text-muted text-xs">{describeQueuePlace(progress)}</p>
        </div>
      ) : sessions > 0 ? (
        <div className="flex flex-wrap items-center gap-3">
          {!besideResults && (
            <Link className={buttonClass()} href={`/admin/studies/${studyId}/results?stage=simulated`}>
              See the simulated results
            </Link>
          )}
          {stale && canEdit && (
            <DialogButton
              label="Fill again from the present design"
              title="Replace the simulated sessions?"
              submitLabel="Replace them"
              onSubmit={() => empty().then(fill)}
            >
              <p>
                Every session in the simulated stage is deleted, and {USUAL.participants} new simulated raters take the
                draft. Live and pilot sessions are not touched.
              </p>
            </DialogButton>
          )}
          {clear}
          <span className="text-muted text-sm">{counted(sessions, "simulated session")}</span>
        </div>
      ) : canEdit ? (
        <ActionButton action={fill}>Fill with {USUAL.participants} simulated raters</ActionButton>
      ) : (
        <p className="text-muted text-sm">There are no simulated sessions. An editor of this study can add some.</p>
      )}
    </div>
  );
}
