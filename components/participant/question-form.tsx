import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { typedNumber } from "@/lib/browser/digits";
import { isOnwardPress } from "@/lib/browser/input";
import type { BrowserSession } from "@/lib/browser/session";
import { COMMENT_LIMIT_CHARACTERS } from "@/lib/limits";
import { shownAnswers, shownQuestions, singleQuestions } from "@/lib/protocol/question-flow";
import type { Answers, GridQuestion, Question, SingleQuestion } from "@/lib/protocol/question-types";
import { directionOfText } from "@/lib/protocol/words";
import { focusQuestion, Options, QuestionBox } from "./fields";
import { useKeyPresses, useScreenEntry } from "./hooks";
import { Actions } from "./page";
import { useSay } from "./words";

/** The text as typed, or the index of a choice. The index past the last option declines to say. */
type Entry = string | number | undefined;

/** Undefined for a skipped question, and null for a number that cannot be read. */
function answerOf(question: SingleQuestion, entry: Entry): string | number | null | undefined {
  if (question.kind === "choice") return question.options[Number(entry)];
  const text = String(entry ?? "").trim();
  if (text === "") return undefined;
  return question.kind === "number" ? typedNumber(text) : text;
}

function problemOf(question: SingleQuestion, entry: Entry): "numberNeeded" | "answerNeeded" | null {
  const answer = answerOf(question, entry);
  if (answer === null) return "numberNeeded";
  return answer === undefined && question.required ? "answerNeeded" : null;
}

interface QuestionFormProps {
  session: BrowserSession;
  /** The name under which a reload finds what has been entered. */
  screen: string;
  questions: readonly Question[];
  /** Called once. */
  onSend: (answers: Answers) => void;
  /** Further buttons, until it is sent. */
  children?: ReactNode;
}

export function QuestionForm({ session, screen, questions, onSend, children }: QuestionFormProps): ReactNode {
  const say = useSay();
  const [entries, setEntries] = useScreenEntry<Record<string, Entry>>(session, screen, {});
  const form = useRef<HTMLFormElement>(null);
  const [sent, setSent] = useState(false);
  // A follow-up that appears later has not been skipped yet, so it is not marked.
  const [refused, setRefused] = useState<string[]>([]);
  const given = Object.fromEntries(
    singleQuestions(questions).map((question) => [question.id, answerOf(question, entries[question.id]) ?? undefined]),
  );
  const shown = shownQuestions(questions, given);
  const singles = singleQuestions(shown);

  // A form's own Enter would send it from any question, and skip the optional ones below for good.
  useKeyPresses((event) => {
    if (!isOnwardPress(event)) return;
    event.preventDefault();
    const focused = document.activeElement?.closest("fieldset")?.name;
    const index = singles.findIndex(({ id }) => id === focused);
    const [current, following] = [singles[index], singles[index + 1]];
    if (!following || (current && problemOf(current, entries[current.id]))) form.current?.requestSubmit();
    else {
      focusQuestion(form.current, following.id);
      document.activeElement?.querySelector<HTMLElement>("textarea, [type=text]")?.focus();
    }
  });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (sent) return;
    const faulty = singles.find((question) => problemOf(question, entries[question.id]));
    if (faulty) {
      setRefused(singles.map(({ id }) => id));
      focusQuestion(event.currentTarget, faulty.id);
      return;
    }
    setSent(true);
    onSend(shownAnswers(questions, given));
  }

  function control(question: SingleQuestion, inGrid: boolean): ReactNode {
    const entry = entries[question.id];
    const set = (value: Entry): void => {
      if (!sent) setEntries({ ...entries, [question.id]: value });
    };
    if (question.kind === "choice") {
      const options = question.optionLabels ?? question.options;
      const labels = question.required ? options : [...options, say("preferNotToSay")];
      return (
        <Options labels={labels} chosen={typeof entry === "number" ? entry : undefined} onChoose={set} inRow={inGrid} />
      );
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

  const legendOf = ({ label, required }: Question): ReactNode => (
    <>
      <span dir={directionOfText(label)} className="font-medium">
        {label}
      </span>{" "}
      {!required && <span className="text-muted text-sm">{say("optional")}</span>}
    </>
  );

  function box(question: SingleQuestion, item?: string): ReactNode {
    const problem = refused.includes(question.id) && problemOf(question, entries[question.id]);
    return (
      <QuestionBox
        key={question.id}
        name={question.id}
        legend={item === undefined ? legendOf(question) : <span dir={directionOfText(item)}>{item}</span>}
        problem={!!problem && say(problem)}
      >
        {control(question, item !== undefined)}
      </QuestionBox>
    );
  }

  const grid = (question: GridQuestion): ReactNode => (
    <fieldset key={question.id} className="min-w-0 space-y-3">
      <legend className="mb-2">{legendOf(question)}</legend>
      {singleQuestions([question]).map((single, index) => box(single, question.items[index]?.label))}
    </fieldset>
  );

  return (
    <form ref={form} onSubmit={submit} autoComplete="off" className="space-y-4">
      {shown.map((question) => (question.kind === "grid" ? grid(question) : box(question)))}
      <Actions>
        <Button type="submit" variant="primary" size="large" disabled={sent}>
          {say("continue")}
        </Button>
        {!sent && children}
      </Actions>
    </form>
  );
}
