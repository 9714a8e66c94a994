import copy from "copy-to-clipboard";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { ApiError } from "@/lib/browser/api";
import { isWaiting, type OutboxState } from "@/lib/browser/outbox";
import { type BrowserSession, completeOnceStored, PATHS } from "@/lib/browser/session";
import { VIEWINGS_NOTE } from "@/lib/browser/trial-run";
import type { LinkVisit } from "@/lib/protocol/arrival";
import type { Completion } from "@/lib/protocol/session-state";
import { useCurrent } from "./hooks";
import { Markdown } from "./markdown";
import { Actions, NoConnection, Page, ReturnLink } from "./page";
import { FaultPage } from "./plain-pages";
import { useReturnToPage } from "./use-return-to-page";
import { WithdrawalText, withReference } from "./withdrawal";
import { useSay } from "./words";

interface EndingProps {
  session: BrowserSession;
  deliveries: readonly OutboxState[];
  withdrawn: boolean;
  arrival: LinkVisit;
  /** Further buttons. */
  children: ReactNode;
}

type Outcome = Completion | "asking" | "delayed" | "missing" | "fault";

function useCompletion(session: BrowserSession, due: boolean): Outcome {
  const [outcome, setOutcome] = useState<Outcome>("asking");
  const asks = due && (outcome === "asking" || outcome === "delayed");
  // It carries on after a hand-over, so that the session still finishes once its answers get through.
  useEffect(() => {
    if (!asks) return;
    completeOnceStored(session, () => setOutcome((now) => (now === "asking" ? "delayed" : now))).then(
      (completion) => {
        session.notes.write(VIEWINGS_NOTE, undefined);
        setOutcome(completion);
      },
      (refusal: ApiError) => setOutcome(refusal.status === 409 ? "missing" : "fault"),
    );
  }, [session, asks]);
  // Someone whose code the service refused comes back to this page, and the researcher may have corrected it by then.
  useReturnToPage(() => {
    if (typeof outcome !== "string") completeOnceStored(session, () => {}).then(setOutcome, () => {});
  });
  return outcome;
}

export function Erased({ arrival, children }: Pick<EndingProps, "arrival" | "children">): ReactNode {
  const say = useSay();
  return (
    <Page title={say("erasedTitle")}>
      <p>{say("erased")}</p>
      <Actions>
        <ReturnLink url={arrival.noConsentUrl} />
        {children}
      </Actions>
    </Page>
  );
}

function CompletionCode({ code }: { code: string }): ReactNode {
  const say = useSay();
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-md bg-accent-soft p-4">
      <label className="min-w-0 text-sm">
        {say("completionCode")}
        <output dir="ltr" className="wrap-anywhere block select-all font-mono font-semibold text-2xl tracking-wider">
          {code}
        </output>
      </label>
      <Button onClick={async () => setCopied(await copy(code))}>{say(copied ? "copied" : "copy")}</Button>
    </div>
  );
}

/** Says that something is stored, and gives the code and the way back, only once the server has said so. */
export function Ending({ session, deliveries, withdrawn, arrival, children }: EndingProps): ReactNode {
  const say = useSay();
  const { participant, protocol, completed, trials, hasId } = session.state;
  // A lab's browser does not follow the return address.
  const stays = arrival.lab;
  const wayOut = <ReturnLink url={arrival.noConsentUrl} primary={false} />;
  const waiting = deliveries.filter(isWaiting);
  // Someone who withdraws after finishing keeps their code: being paid is a separate matter.
  const outcome = useCompletion(session, !withdrawn || completed);
  const completion = typeof outcome === "string" ? null : outcome;
  const delayed = outcome === "delayed" || waiting.some(({ status }) => status === "delayed");
  const withdrawalStored =
    useCurrent(session.standing) === "withdrawn" ||
    session.state.withdrawn ||
    deliveries.some(({ letter, status }) => letter.path === PATHS.withdraw && status === "stored");

  if (withdrawn && !withdrawalStored) {
    if (waiting.length === 0) return <FaultPage>{wayOut}</FaultPage>;
    return (
      <Page title={say("pleaseWait")}>
        <p>{say("withdrawing")}</p>
        {delayed && <NoConnection />}
        {stays && children}
      </Page>
    );
  }
  if (!withdrawn && !completion) {
    const total = Math.max(trials.length, waiting.length);
    if (outcome === "missing" || outcome === "fault")
      return (
        <FaultPage kind={outcome}>
          {stays ? children : <ReturnLink url={arrival.serviceHome} primary={false} />}
        </FaultPage>
      );
    return (
      <Page title={say("savingTitle")}>
        <ProgressBar label={say("savingTitle")} done={total - waiting.length} total={total} />
        <p>{say("saving")}</p>
        {delayed && <NoConnection />}
        {stays && children}
      </Page>
    );
  }
  // A finisher who has withdrawn must not be sent the way of those who declined while their code is on its way.
  const unpaidWayBack = completed ? null : arrival.noConsentUrl;
  return (
    <Page title={say(withdrawn ? "withdrawnTitle" : "finishedTitle")}>
      {withdrawn ? <WithdrawalText hasId={hasId} participant={participant} /> : <p>{say("finished")}</p>}
      {completion && <CompletionCode code={completion.completionCode} />}
      <Markdown text={protocol.pages.debrief} />
      {!withdrawn && <p className="text-muted text-sm">{withReference(say("quoteCode"), participant)}</p>}
      <Actions>
        {!stays && <ReturnLink url={completion ? (completion.returnUrl ?? arrival.serviceHome) : unpaidWayBack} />}
        {children}
      </Actions>
    </Page>
  );
}
