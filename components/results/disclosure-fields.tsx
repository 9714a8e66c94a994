import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { type Disclosure, FEWEST_TO_SHOW } from "@/lib/results/disclosure";

const OPTIONS: Record<keyof Disclosure, [label: string, hint: string]> = {
  freeText: [
    "Include free text",
    "Comments, typed answers and reasons for exclusion can identify people. Read them before you share them.",
  ],
  exactTimes: [
    "Include exact times",
    "They can be matched with a recruitment service's record. Otherwise only the day is given.",
  ],
  rareAnswers: [
    "Include rare answers",
    `A questionnaire answer that fewer than ${FEWEST_TO_SHOW} people gave can single them out. Otherwise it is left empty.`,
  ],
};

interface DisclosureFieldsProps {
  wanted: Disclosure;
  onChange: (wanted: Disclosure) => void;
  children?: ReactNode;
}

export function DisclosureFields({ wanted, onChange, children }: DisclosureFieldsProps): ReactNode {
  return (
    <div className="grid gap-3 md:grid-cols-2">
      {(Object.keys(OPTIONS) as (keyof Disclosure)[]).map((key) => (
        <CheckboxField
          key={key}
          label={OPTIONS[key][0]}
          hint={OPTIONS[key][1]}
          checked={wanted[key]}
          onChange={({ target }) => onChange({ ...wanted, [key]: target.checked })}
        />
      ))}
      {children}
    </div>
  );
}
