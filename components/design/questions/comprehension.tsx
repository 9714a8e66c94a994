import { type ReactNode, useId } from "react";
import { CheckboxField } from "@/components/ui/field";
import type { ComprehensionQuestion } from "@/lib/protocol/clearance-schema";
import { MOST_OPTIONS, MOST_QUESTIONS } from "@/lib/protocol/questions";
import type { Protocol } from "@/lib/protocol/schema";
import { EditButton, EditCard, useSetting } from "../controls";
import { ItemList } from "../item-list";
import { blankAmong, QuestionNaming } from "./naming";
import { LabelledRows } from "./rows";

type Option = ComprehensionQuestion["options"][number];

const blankOption = (): Option => ({ label: "" });

function OptionRows({ at }: { at: string }): ReactNode {
  const { value: options, onChange } = useSetting<Option[]>(at);
  const name = useId();
  const mark = (right: number): void =>
    onChange(options.map(({ label }, index) => (index === right ? { label, correct: true } : { label })));
  return (
    <LabelledRows<Option> at={at} noun="Option" least={2} most={MOST_OPTIONS} newRow={blankOption}>
      {(_, index) => (
        <div className="mt-6.5">
          <CheckboxField
            type="radio"
            name={name}
            label="Right answer"
            checked={options[index]?.correct === true}
            onChange={() => mark(index)}
          />
        </div>
      )}
    </LabelledRows>
  );
}

export function Comprehension(): ReactNode {
  const { value: check, onChange } = useSetting<Protocol["comprehension"]>("comprehension");
  const { questions = [], screensOut = true } = check ?? {};
  const add = (): void => {
    const question = { ...blankAmong(questions), options: Array.from({ length: 3 }, blankOption) };
    onChange({ questions: [...questions, question], screensOut });
  };
  return (
    <EditCard
      title="Comprehension check"
      description="Asked after the instructions. Someone who gets any question wrong reads the instructions again, and has a second try."
    >
      <ItemList<ComprehensionQuestion>
        at="comprehension.questions"
        noun="Comprehension question"
        onEmptied={() => onChange(undefined)}
      >
        {(_, at) => (
          <>
            <QuestionNaming at={at} />
            <OptionRows at={`${at}.options`} />
          </>
        )}
      </ItemList>
      {check && (
        <CheckboxField
          label="Screen out anyone who fails both tries"
          hint="Otherwise they go on, and the results can be filtered by how the check went."
          checked={screensOut}
          onChange={() => onChange({ questions, screensOut: !screensOut })}
        />
      )}
      <EditButton disabled={questions.length >= MOST_QUESTIONS} onClick={add}>
        Add a comprehension question
      </EditButton>
    </EditCard>
  );
}
