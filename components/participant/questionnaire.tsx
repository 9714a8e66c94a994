import type { ReactNode } from "react";
import { forgetScreenEntry } from "@/lib/browser/screen-entry";
import { type BrowserSession, PATHS } from "@/lib/browser/session";
import type { Answers } from "@/lib/protocol/questions";
import { Page } from "./page";
import { QuestionForm } from "./question-form";
import { useSay } from "./words";

export function Questionnaire({ when, session }: { when: "before" | "after"; session: BrowserSession }): ReactNode {
  const say = useSay();
  function send(answers: Answers): void {
    session.send(PATHS[when], { answers });
    forgetScreenEntry(session);
  }
  return (
    <Page wide title={say(`${when}Title`)}>
      <QuestionForm
        session={session}
        screen={when}
        questions={session.state.protocol.questionnaires[when]}
        onSend={send}
      />
    </Page>
  );
}
