import { type ReactNode, useState } from "react";
import { CheckboxField } from "@/components/ui/field";
import { hasClearance } from "@/lib/protocol/clearance";
import type { GridQuestion } from "@/lib/protocol/question-types";
import { MOST_GRID_ITEMS, MOST_QUESTIONS, type Question } from "@/lib/protocol/questions";
import { EditButton, EditCard, LinesSetting, TextSetting, useSetting } from "../controls";
import { useDesign } from "../design-context";
import { ItemList } from "../item-list";
import { Comprehension } from "../questions/comprehension";
import { Eligibility } from "../questions/eligibility";
import { blankAmong } from "../questions/naming";
import { LabelledRows } from "../questions/rows";
import { ShowIfSetting } from "../questions/show-if";

const KINDS: Record<Question["kind"], string> = {
  choice: "a choice",
  text: "free text",
  number: "a number",
  grid: "a grid of items",
};
const AGREEMENT = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"];

function blankQuestion(kind: Question["kind"], others: readonly Question[]): Question {
  const common = { ...blankAmong(others), required: false };
  if (kind === "grid") return { kind, ...common, options: AGREEMENT, items: [blankAmong([], "item")] };
  return kind === "choice" ? { kind, ...common, options: ["Yes", "No"] } : { kind, ...common };
}

function GridItems({ at, id }: { at: string; id: string }): ReactNode {
  return (
    <LabelledRows<GridQuestion["items"][number]>
      at={`${at}.items`}
      noun="Item"
      least={1}
      most={MOST_GRID_ITEMS}
      newRow={(items) => blankAmong(items, "item")}
    >
      {(item) => (
        <div className="w-44">
          <TextSetting at={`${item}.id`} title={`Column, after ${id}_`} />
        </div>
      )}
    </LabelledRows>
  );
}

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
      {"options" in question ? (
        <LinesSetting at={`${at}.options`} title="Options" description="One to a line." />
      ) : (
        <p className="text-muted text-sm sm:mt-6">Answered with {KINDS[question.kind]}.</p>
      )}
    </div>
  );
}

function Questionnaire({ at, title, description }: { at: string; title: string; description: string }): ReactNode {
  const { value: questions, onChange } = useSetting<Question[]>(at);
  return (
    <EditCard title={title} description={description}>
      <ItemList<Question> at={at} noun="Question">
        {(question, path, index) => (
          <>
            <QuestionFields question={question} at={path} />
            {question.kind === "grid" && <GridItems at={path} id={question.id} />}
            <ShowIfSetting at={path} earlier={questions.slice(0, index)} />
          </>
        )}
      </ItemList>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {Object.entries(KINDS).map(([kind, label]) => (
          <EditButton
            key={kind}
            disabled={questions.length >= MOST_QUESTIONS}
            onClick={() => onChange([...questions, blankQuestion(kind as Question["kind"], questions)])}
          >
            Ask for {label}
          </EditButton>
        ))}
      </div>
    </EditCard>
  );
}

export function Questionnaires(): ReactNode {
  // It stays open when its last question is removed.
  const [startsOpen] = useState(hasClearance(useDesign().draft));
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
      <details open={startsOpen} className="space-y-5">
        <summary className="text-muted text-sm hover:text-ink">
          Screen people out, fill quotas or check comprehension
        </summary>
        <Eligibility />
        <Comprehension />
      </details>
    </>
  );
}
