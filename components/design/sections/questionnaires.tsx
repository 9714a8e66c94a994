import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { unusedName } from "@/lib/design/special-conditions";
import type { Question } from "@/lib/protocol/questions";
import { EditButton, EditCard, LinesSetting, TextSetting, useSetting } from "../controls";
import { ItemList } from "../item-list";

const KINDS: Record<Question["kind"], string> = { choice: "a choice", text: "free text", number: "a number" };
const MOST_QUESTIONS = 40;

function QuestionFields({ question, at }: { question: Question; at: string }): ReactNode {
  const required = useSetting<boolean>(`${at}.required`);
  return (
    <div className="grid items-start gap-x-4 gap-y-3 sm:grid-cols-2">
      <div className="space-y-3">
        <TextSetting at={`${at}.label`} title="Question" />
        <TextSetting at={`${at}.id`} title="Column in exports" />
        <CheckboxField
          label="Must be answered"
          checked={required.value}
          onChange={() => required.onChange(!required.value)}
        />
      </div>
      {question.kind === "choice" ? (
        <LinesSetting at={`${at}.options`} title="Options" description="One to a line." />
      ) : (
        <p className="text-muted text-sm sm:mt-6">Answered with {KINDS[question.kind]}.</p>
      )}
    </div>
  );
}

function Questionnaire({ at, title, description }: { at: string; title: string; description: string }): ReactNode {
  const { value: questions, onChange } = useSetting<Question[]>(at);
  const add = (kind: Question["kind"]): void => {
    const taken = questions.map(({ id }) => id);
    const common = { id: unusedName("question", taken, ""), label: "", required: false };
    onChange([...questions, kind === "choice" ? { kind, ...common, options: ["Yes", "No"] } : { kind, ...common }]);
  };
  return (
    <EditCard title={title} description={description}>
      <ItemList<Question> at={at} noun="Question">
        {(question, path) => <QuestionFields question={question} at={path} />}
      </ItemList>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {Object.entries(KINDS).map(([kind, label]) => (
          <EditButton
            key={kind}
            disabled={questions.length >= MOST_QUESTIONS}
            onClick={() => add(kind as Question["kind"])}
          >
            Ask for {label}
          </EditButton>
        ))}
      </div>
    </EditCard>
  );
}

export function Questionnaires(): ReactNode {
  return (
    <>
      <Questionnaire
        at="questionnaires.before"
        title="Before the clips"
        description="Ask only what you need, and nothing that identifies a person."
      />
      <Questionnaire
        at="questionnaires.after"
        title="After the clips"
        description="With no questions, the page is left out."
      />
    </>
  );
}
