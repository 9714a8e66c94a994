import { type ReactNode, useEffect, useState } from "react";
import type { BrowserSession } from "@/lib/browser/session";
import type { TrialRun } from "@/lib/browser/trial-run";
import { OnwardButton } from "../onward-button";
import { NoConnection, Page } from "../page";
import { FaultPage } from "../plain-pages";
import { useSay } from "../words";

const TASK_WORDS = { follow: "taskFollow", overtake: "taskOvertake", race: "taskRace" } as const;
const FAULT_WORDS = { tooSlow: "practiceTooSlow", offRoad: "practiceOffRoad", contacts: "practiceContacts" } as const;

/** On the cover, before a trial: what to do in it. */
export function Brief({ run }: { run: TrialRun }): ReactNode {
  const say = useSay();
  const { driving, kind } = run.trial;
  return (
    <>
      <p className="max-w-xl text-balance font-medium @lg:text-xl text-sm">
        {driving ? say(TASK_WORDS[driving.task], { gap: driving.gap }) : say("taskWatch")}
      </p>
      {kind === "practice" && (
        <p className="max-w-xl text-balance @lg:text-base text-xs">
          {driving ? say("practiceBar", { tries: run.triesLeft }) : say("practiceNote")}
        </p>
      )}
    </>
  );
}

/** After a practice that did not pass: what to do better or, after the last try, the way out. */
export function NotPassed({ run, session }: { run: TrialRun; session: BrowserSession }): ReactNode {
  const say = useSay();
  const { triesLeft, failedTries } = run;
  const [status, setStatus] = useState<"delayed" | "fault">();
  useEffect(() => {
    if (triesLeft > 0) return;
    // The session's screens move on if the server ends it. It does not if another window has passed the practice.
    session.clearance
      .failPractice(() => setStatus("delayed"))
      .finally(() => setStatus("fault"))
      .catch(() => {});
  }, [triesLeft, session]);
  if (status === "fault") return <FaultPage />;
  if (triesLeft === 0) return <Page title={say("pleaseWait")}>{status && <NoConnection />}</Page>;
  return (
    <Page title={say("practiceRetryTitle")}>
      {failedTries.at(-1)?.map((fault) => (
        <p key={fault}>{say(FAULT_WORDS[fault])}</p>
      ))}
      <p className="text-muted">{say("practiceBar", { tries: triesLeft })}</p>
      <OnwardButton variant="primary" onClick={() => run.practiseAgain()}>
        {say("tryAgain")}
      </OnwardButton>
    </Page>
  );
}
