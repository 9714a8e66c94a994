import { type ReactNode, useState } from "react";
import { TypedInput } from "@/components/forms/typed-input";
import { type DesignFactor, listFactors, withFactorRenamed, withFactors, withoutFactor } from "@/lib/design/factors";
import { unusedName } from "@/lib/design/special-conditions";
import { InputError } from "@/lib/input-error";
import { takenColumns } from "@/lib/protocol/consistency";
import type { FactorValue } from "@/lib/protocol/schema";
import { EditButton, EditCard } from "../controls";
import { useDesign } from "../design-context";
import { ConditionTable } from "./condition-table";

function valueIn(text: string): FactorValue | undefined {
  const typed = text.trim();
  if (typed === "") return undefined;
  return String(Number(typed)) === typed && Number.isFinite(Number(typed)) ? Number(typed) : typed;
}

/** It applies what is typed on leaving the field, since half a word could be taken for a setting's value. */
function ValueInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const apply = (): void => {
    if (typed !== null && typed !== value) onChange(typed);
    setTyped(null);
  };
  return (
    <input
      aria-label={label}
      className="control w-36 py-1"
      maxLength={120}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={apply}
      onKeyDown={({ key }) => key === "Enter" && apply()}
    />
  );
}

export function FactorsCard(): ReactNode {
  const { draft, edit } = useDesign();
  const factors = listFactors(draft);
  const taken = (own?: DesignFactor): string[] => [
    ...takenColumns(draft),
    ...factors.flatMap((other) => (other === own ? [] : other.name)),
  ];
  const nameIn = (text: string, own: DesignFactor): string => {
    const name = text.trim();
    if (name === "" || name.length > 40) throw new InputError("Type from 1 to 40 characters");
    if (taken(own).includes(name) || name in Object.prototype) throw new InputError("Another column has this name");
    return name;
  };
  const add = (): void => {
    const values = draft.conditions.map(({ role }) => (role === "test" ? "one" : undefined));
    edit(withFactors(draft, [...factors, { name: unusedName("factor", taken(), ""), values }]));
  };
  const columns = factors.map((factor) => ({
    header: factor.name,
    cell: (condition: number, name: string): ReactNode => {
      const text = String(factor.values[condition] ?? "");
      const change = (typed: string): void => {
        const values = factor.values.with(condition, valueIn(typed));
        edit(
          withFactors(
            draft,
            factors.map((each) => (each === factor ? { ...each, values } : each)),
          ),
        );
      };
      return factor.path ? text : <ValueInput label={`${factor.name} of ${name}`} value={text} onChange={change} />;
    },
  }));
  return (
    <EditCard
      title="Factors"
      description="What tells the conditions apart. Each is a column of the exported ratings. One that stands for a setting follows that setting."
    >
      <div className="grid gap-3 empty:hidden sm:grid-cols-2">
        {[...factors.entries()].map(([index, factor]) => (
          <div key={index} className="grid grid-cols-[1fr_auto] items-start gap-1">
            <TypedInput
              title={`Factor ${index + 1}`}
              description={factor.path ? `The setting ${factor.path}.` : "With values of your own."}
              value={factor.name}
              read={(text) => nameIn(text, factor)}
              write={String}
              onChange={(name) => edit(withFactorRenamed(draft, factor.name, name))}
            />
            <EditButton
              variant="quiet"
              className="mt-6"
              aria-label={`Remove the factor ${factor.name}`}
              onClick={() => edit(withoutFactor(draft, factor.name))}
            >
              Remove
            </EditButton>
          </div>
        ))}
      </div>
      <EditButton onClick={add}>Add a factor of your own</EditButton>
      {factors.length > 0 && <ConditionTable caption="Factors" columns={columns} />}
    </EditCard>
  );
}
