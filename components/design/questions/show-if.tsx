import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { singleQuestions } from "@/lib/protocol/question-flow";
import type { Question } from "@/lib/protocol/questions";
import { Choice, EditButton, Problems, useSetting } from "../controls";

/** Makes the question at `at` depend on the answer to one of the `earlier` ones. */
export function ShowIfSetting({ at, earlier }: { at: string; earlier: readonly Question[] }): ReactNode {
  const { value, onChange } = useSetting<Question["showIf"]>(`${at}.showIf`);
  const choices = singleQuestions(earlier).filter((question) => question.kind === "choice");
  const dependOn = (id: string): void => {
    const choice = choices.find((each) => each.id === id);
    onChange(choice && { question: id, answers: choice.options.slice(0, 1) });
  };
  const last = choices.at(-1);
  if (!value)
    return (
      last && (
        <EditButton variant="quiet" onClick={() => dependOn(last.id)}>
          Ask only after a certain answer
        </EditButton>
      )
    );
  const { question, answers } = value;
  // A question or an answer that has since been renamed stays in sight, so that it can be mended.
  const named = Object.fromEntries(choices.map(({ id, label }) => [id, label || id]));
  const options = {
    "": "Nothing: ask everybody",
    ...named,
    ...(!(question in named) && { [question]: `${question} (not above)` }),
  };
  const offered = [...new Set([...(choices.find(({ id }) => id === question)?.options ?? []), ...answers])];
  const toggle = (answer: string): void =>
    onChange({ question, answers: offered.filter((each) => answers.includes(each) !== (each === answer)) });
  return (
    <div className="grid items-start gap-x-4 gap-y-2 border-line border-t pt-3 sm:grid-cols-2">
      <Choice<string> title="Depends on" options={options} value={question} onChange={dependOn} />
      <fieldset className="min-w-0 space-y-1">
        <legend className="font-medium text-xs">Asked after the answers</legend>
        <div className="flex flex-wrap gap-x-4 gap-y-1 pt-1">
          {offered.map((answer) => (
            <CheckboxField
              key={answer}
              label={answer}
              checked={answers.includes(answer)}
              onChange={() => toggle(answer)}
            />
          ))}
        </div>
      </fieldset>
      <Problems at={`${at}.showIf`} within />
    </div>
  );
}
