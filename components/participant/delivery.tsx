import { type ReactNode, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Badge, Notice } from "@/components/ui/notice";
import { isWaiting, type Outbox, type OutboxState } from "@/lib/browser/outbox";
import { useCurrent } from "./hooks";
import { useSay } from "./words";

export function UnsentCount({ outbox }: { outbox: Outbox }): ReactNode {
  const say = useSay();
  const waiting = useCurrent(outbox).filter(isWaiting);
  const delayed = waiting.some(({ status }) => status === "delayed");
  return (
    <span role="status">{delayed && <Badge tone="warning">{say("unsent", { count: waiting.length })}</Badge>}</span>
  );
}

/** Without a participant, it speaks for everyone who has used this browser. */
export function RefusedAnswers({ outbox, participant }: { outbox: Outbox; participant?: string }): ReactNode {
  const say = useSay();
  const refused = useCurrent(outbox)
    .filter(({ letter, status }) => status === "refused" && letter.participant === (participant ?? letter.participant))
    .map(({ letter }) => ({ participant: letter.participant, path: letter.path, body: letter.body }));
  if (refused.length === 0) return null;
  const file = `data:application/json,${encodeURIComponent(JSON.stringify(refused))}`;
  return (
    <Notice tone="error">
      <p className="mb-2">{say("refused")}</p>
      <a href={file} download={`${participant ?? "answers"}.json`} className={buttonClass()}>
        {say("saveAnswers")}
      </a>
    </Notice>
  );
}

/** A hook, so that a dismissal outlives the page on which it was made. */
export function useSupersededNotice(
  deliveries: readonly OutboxState[],
  words: { text: string; close: string },
): ReactNode {
  const [dismissed, setDismissed] = useState(0);
  const count = deliveries.filter(({ status }) => status === "superseded").length;
  if (count <= dismissed) return null;
  return (
    <Notice>
      <div className="flex items-center justify-between gap-3">
        {words.text}
        <Button size="small" onClick={() => setDismissed(count)}>
          {words.close}
        </Button>
      </div>
    </Notice>
  );
}
