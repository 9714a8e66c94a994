import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { CHECKED_NOTE } from "@/lib/browser/clearance";
import { forgetScreenEntry } from "@/lib/browser/screen-entry";
import type { BrowserSession } from "@/lib/browser/session";
import type { LinkVisit } from "@/lib/protocol/arrival";
import type { ClearanceStep, ScreenOutPlace } from "@/lib/protocol/clearance";
import type { Answers } from "@/lib/protocol/questions";
import { Actions, NoConnection, Page, ReturnLink } from "./page";
import { FaultPage, Instructions } from "./plain-pages";
import { QuestionForm } from "./question-form";
import { withReference } from "./withdrawal";
import { useSay } from "./words";

interface ClearanceProps {
  session: BrowserSession;
  arrival: LinkVisit;
  step: ClearanceStep;
  triesUsed: number;
}

/** The questions that come before any clip is loaded. Give it a new `key` for each step and try. */
export function ClearanceScreens({ session, arrival, step, triesUsed }: ClearanceProps): ReactNode {
  const say = useSay();
  const { protocol } = session.state;
  const isCheck = step === "comprehension";
  const [status, setStatus] = useState<"reading" | "answering" | "delayed" | "fault">(
    isCheck ? "reading" : "answering",
  );

  function send(answers: Answers): void {
    if (isCheck) session.notes.write(CHECKED_NOTE, protocol.pages.instructions);
    session.clearance
      .answer({ step, triesUsed, answers }, () => setStatus("delayed"))
      .then(
        () => forgetScreenEntry(session),
        () => setStatus("fault"),
      );
  }

  if (status === "fault")
    return (
      <FaultPage>
        <ReturnLink url={arrival.noConsentUrl} primary={false} />
      </FaultPage>
    );
  if (status === "reading")
    return (
      <Instructions
        protocol={protocol}
        notice={triesUsed > 0 && <Notice tone="warning">{say("comprehensionRetry")}</Notice>}
        onDone={() => setStatus("answering")}
      />
    );
  return (
    <Page title={say(`${step}Title`)}>
      {isCheck && <p className="text-muted">{say(triesUsed > 0 ? "comprehensionLastTry" : "comprehensionNote")}</p>}
      <QuestionForm session={session} screen={`${step} ${triesUsed}`} questions={protocol[step] ?? []} onSend={send}>
        {isCheck && (
          <Button size="large" onClick={() => setStatus("reading")}>
            {say("rereadInstructions")}
          </Button>
        )}
      </QuestionForm>
      {status === "delayed" && <NoConnection />}
    </Page>
  );
}

interface ScreenedOutProps {
  at: ScreenOutPlace;
  participant: string;
  returnUrl: string | null;
  /** Further buttons. */
  children: ReactNode;
}

const REASON_WORDS = {
  eligibility: "screenedOut",
  comprehension: "comprehensionFailed",
  practice: "practiceFailed",
} as const;

export function ScreenedOut({ at, participant, returnUrl, children }: ScreenedOutProps): ReactNode {
  const say = useSay();
  return (
    <Page title={say("screenedOutTitle")}>
      <p>{say(REASON_WORDS[at])}</p>
      <p className="text-muted text-sm">{withReference(say("quoteCode"), participant)}</p>
      <Actions>
        <ReturnLink url={returnUrl} />
        {children}
      </Actions>
    </Page>
  );
}
