"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/browser/api";
import type { SentDraft } from "@/lib/protocol/sent-draft";
import type { Saved } from "./use-draft";

interface SavedDraftProps {
  studyId: string;
  sent: SentDraft;
  children: (saved: Saved) => ReactNode;
}

/** Fetches a draft that was too large to come with the page. The last one stays while a newer one is on its way. */
export function SavedDraft({ studyId, sent: { protocol, revision }, children }: SavedDraftProps): ReactNode {
  const [saved, setSaved] = useState(protocol && { protocol, revision });
  const [failure, setFailure] = useState<Error | null>(null);
  const isBehind = !saved || saved.revision < revision;
  if (isBehind && protocol) setSaved({ protocol, revision });
  useEffect(() => {
    if (!isBehind || failure) return;
    const stop = new AbortController();
    api("GET /studies/{id}", { params: { id: studyId }, signal: stop.signal }).then(
      (study) => setSaved({ protocol: study.protocol, revision: study.revision }),
      (error: Error) => stop.signal.aborted || setFailure(error),
    );
    return () => stop.abort();
  }, [studyId, isBehind, failure]);
  return (
    <>
      {failure && (
        <Notice tone="error">
          The design could not be loaded. {failure.message} <Button onClick={() => setFailure(null)}>Try again</Button>
        </Notice>
      )}
      {saved
        ? children(saved)
        : !failure && (
            <p role="status" className="text-muted text-sm">
              Loading the design…
            </p>
          )}
    </>
  );
}
