import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { typedNumber } from "@/lib/browser/digits";
import { isOnwardPress } from "@/lib/browser/input";
import { forgetScreenEntry } from "@/lib/browser/screen-entry";
import { type BrowserSession, PATHS } from "@/lib/browser/session";
import { COMMENT_LIMIT_CHARACTERS } from "@/lib/limits";
import type { Answers, Question } from "@/lib/protocol/questions";
import { focusQuestion, Options, QuestionBox } from "./fields";
import { useKeyPresses, useScreenEntry } from "./hooks";
import { Page } from "./page";
import { useSay } from "./words";

/** The text as typed, or the index of a choice. The index past the last option declines to say. */
type Entry = string | number | undefined;

/** Undefined for a skipped question, and null for a number that cannot be read. */
function answerOf(question: Question, entry: Entry): string | number | null | undefined {
  if (question.kind === "choice") return question.options[Number(entry)];
  const text = String(entry ?? "").trim();
  if (text === "") return undefined;
  return question.kind === "number" ? typedNumber(text) : text;
}

function problemOf(question: Question, entry: Entry): "numberNeeded" | "answerNeeded" | null {
  const answer = answerOf(question, entry);
  if (answer === null) return "numberNeeded";
  return answer === undefined && question.required ? "answerNeeded" : null;
}

export function Questionnaire({ when, session }: { when: "before" | "after"; session: BrowserSession }): ReactNode {
  const say = useSay();
  const questions = session.state.protocol.questionnaires[when];
  const [entries, setEntries] = useScreenEntry<Record<string, Entry>>(session, when, {});
  const form = useRef<HTMLFormElement>(null);
  const [status, setStatus] = useState<"open" | "refused" | "sent">("open");

  // A form's own Enter would send it from any question, and skip the optional ones below for good.
  useKeyPresses((event) => {
    if (!isOnwardPress(event)) return;
    event.preventDefault();
    const focused = document.activeElement?.closest("fieldset")?.name;
    const index = questions.findIndex(({ id }) => id === focused);
    const [current, following] = [questions[index], questions[index + 1]];
    if (!following || (current && problemOf(current, entries[current.id]))) form.current?.requestSubmit();
    else {
      focusQuestion(form.current, following.id);
      document.activeElement?.querySelector<HTMLElement>("textarea, [type=text]")?.focus();
    }
  });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (status === "sent") return;
    const faulty = questions.find((question) => problemOf(question, entries[question.id]));
    setStatus(faulty ? "refused" : "sent");
    if (faulty) {
      focusQuestion(event.currentTarget, faulty.id);
      return;
    }
    const answers: Answers = {};
    for (const question of questions) {
      const answer = answerOf(question, entries[question.id]);
      if (answer !== undefined && answer !== null) answers[question.id] = answer;
    }
    session.send(PATHS[when], { answers });
    forgetScreenEntry(session);
  }

  function control(question: Question): ReactNode {
    const entry = entries[question.id];
    const set = (value: Entry): void => setEntries({ ...entries, [question.id]: value });
    if (question.kind === "choice") {
      const labels = question.required ? question.options : [...question.options, say("preferNotToSay")];
      return <Options labels={labels} chosen={typeof entry === "number" ? entry : undefined} onChoose={set} />;
    }
    const typed = {
      "aria-label": question.label,
      value: entry ?? "",
      maxLength: COMMENT_LIMIT_CHARACTERS,
      onChange: (event: { target: { value: string } }) => set(event.target.value),
    };
    // Not type="number", which drops a decimal comma without a word.
    return question.kind === "number" ? (
      <input type="text" inputMode="decimal" className="control max-w-40 text-base" {...typed} />
    ) : (
      <textarea rows={3} dir="auto" className="control text-base" {...typed} />
    );
  }

  return (
    <Page wide title={say(`${when}Title`)}>
      <form ref={form} onSubmit={submit} autoComplete="off" className="space-y-4">
        {questions.map((question) => {
          const problem = status === "refused" && problemOf(question, entries[question.id]);
          const legend = (
            <>
              <span className="font-medium">{question.label}</span>{" "}
              {!question.required && <span className="text-muted text-sm">{say("optional")}</span>}
            </>
          );
          return (
            <QuestionBox key={question.id} name={question.id} legend={legend} problem={!!problem && say(problem)}>
              {control(question)}
            </QuestionBox>
          );
        })}
        <Button type="submit" variant="primary" size="large">
          {say("continue")}
        </Button>
      </form>
    </Page>
  );
}
