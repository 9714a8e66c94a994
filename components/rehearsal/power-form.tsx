import { type ReactNode, useMemo } from "react";
import { SchemaForm } from "@/components/forms/schema-form";
import { SelectField } from "@/components/ui/field";
import type { Scale } from "@/lib/protocol/scales";
import { type ComparedPair, type PowerQuestions, powerSchemaFor } from "@/lib/rehearsal/settings";

interface PowerFormProps {
  scale: Scale;
  /** Two or more. */
  conditions: readonly string[];
  questions: PowerQuestions;
  onQuestionsChange: (questions: PowerQuestions) => void;
  pair: ComparedPair;
  onPairChange: (pair: ComparedPair) => void;
}

export function PowerForm({
  scale,
  conditions,
  questions,
  onQuestionsChange,
  pair,
  onPairChange,
}: PowerFormProps): ReactNode {
  const schema = useMemo(() => powerSchemaFor(scale), [scale]);
  const [first, second] = pair === "typical" ? [] : pair;
  const othersThan = (name?: string) => conditions.filter((each) => each !== name);
  const options = (names: readonly string[]) =>
    names.map((name) => (
      <option key={name} value={name}>
        {name}
      </option>
    ));
  const chooseFirst = (name: string): void => {
    const others = othersThan(name);
    const against = others.find((each) => each === second) ?? others[0];
    onPairChange(name === "" || against === undefined ? "typical" : [name, against]);
  };
  return (
    <>
      <p className="max-w-3xl text-muted text-sm">
        State a difference, a margin or both, to see the chance that a test of two conditions succeeds.
      </p>
      <SchemaForm schema={schema} value={questions} onChange={onQuestionsChange} />
      <div className="grid max-w-xl gap-3 sm:grid-cols-2">
        <SelectField label="Compare" value={first ?? ""} onChange={(event) => chooseFirst(event.target.value)}>
          <option value="">A typical pair of conditions</option>
          {options(conditions)}
        </SelectField>
        {first !== undefined && (
          <SelectField label="With" value={second} onChange={(event) => onPairChange([first, event.target.value])}>
            {options(othersThan(first))}
          </SelectField>
        )}
      </div>
    </>
  );
}
