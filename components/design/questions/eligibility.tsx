import type { ReactNode } from "react";
import { NumberInput } from "@/components/forms/typed-input";
import { blindClearance, boundSchema, type EligibilityQuestion, quotaSchema } from "@/lib/protocol/clearance-schema";
import { MOST_OPTIONS, MOST_QUESTIONS } from "@/lib/protocol/questions";
import { Choice, EditButton, EditCard, FIELD_GRID, NumberSetting, useSetting } from "../controls";
import { ItemList } from "../item-list";
import { blankAmong, QuestionNaming } from "./naming";
import { LabelledRows } from "./rows";
import { ShowIfSetting } from "./show-if";

type Option = Extract<EligibilityQuestion, { kind: "choice" }>["options"][number];

const OUTCOMES = { admit: "Admit", quota: "Admit up to a quota", out: "Screen out" };
const RULES = { admit: {}, quota: { quota: 10 }, out: { screensOut: true } };
const OPTIONAL_BOUND = boundSchema.nullable();

function Outcome({ at }: { at: string }): ReactNode {
  const { value: option, onChange } = useSetting<Option>(at);
  const outcome = option.screensOut ? "out" : option.quota === undefined ? "admit" : "quota";
  return (
    <div className="grid w-72 max-w-full grid-cols-[1fr_5rem] items-start gap-x-4">
      <Choice
        title="Outcome"
        options={OUTCOMES}
        value={outcome}
        onChange={(next: keyof typeof RULES) => onChange({ label: option.label, ...RULES[next] })}
      />
      {outcome === "quota" && <NumberSetting at={`${at}.quota`} schema={quotaSchema} title="Seats" />}
    </div>
  );
}

function Bound({ at, title }: { at: string; title: string }): ReactNode {
  const { value = null, onChange, fault } = useSetting<number | undefined>(at);
  const labels = { title, fault, description: "Empty is no limit." };
  return (
    <NumberInput
      {...labels}
      path={at}
      schema={OPTIONAL_BOUND}
      value={value}
      onChange={(next) => onChange(next ?? undefined)}
    />
  );
}

export function Eligibility(): ReactNode {
  const { value: questions = [], onChange } = useSetting<EligibilityQuestion[] | undefined>("eligibility");
  const asked = blindClearance({ eligibility: questions }).eligibility ?? [];
  const add = (question: EligibilityQuestion): void => onChange([...questions, question]);
  const isFull = questions.length >= MOST_QUESTIONS;
  const options = [{ label: "Yes" }, { label: "No" }];
  return (
    <EditCard
      title="Eligibility"
      description="Asked straight after consent, before any clip is loaded. Each must be answered. Nobody is told which answers admit, so word them so that it cannot be guessed."
    >
      <ItemList<EligibilityQuestion> at="eligibility" noun="Eligibility question" onEmptied={() => onChange(undefined)}>
        {({ kind }, at, index) => (
          <>
            <QuestionNaming at={at} />
            {kind === "choice" ? (
              <LabelledRows<Option>
                at={`${at}.options`}
                noun="Option"
                least={2}
                most={MOST_OPTIONS}
                newRow={() => ({ label: "" })}
              >
                {(option) => <Outcome at={option} />}
              </LabelledRows>
            ) : (
              <div className={FIELD_GRID}>
                <Bound at={`${at}.least`} title="Least admitted" />
                <Bound at={`${at}.most`} title="Most admitted" />
              </div>
            )}
            <ShowIfSetting at={at} earlier={asked.slice(0, index)} />
          </>
        )}
      </ItemList>
      <div className="flex flex-wrap gap-2 empty:hidden">
        <EditButton disabled={isFull} onClick={() => add({ kind: "choice", ...blankAmong(questions), options })}>
          Admit by a choice
        </EditButton>
        <EditButton disabled={isFull} onClick={() => add({ kind: "number", ...blankAmong(questions) })}>
          Admit by a number
        </EditButton>
      </div>
    </EditCard>
  );
}
