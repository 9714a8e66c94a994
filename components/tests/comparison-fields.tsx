import type { ReactNode } from "react";
import { Labelled } from "@/components/forms/labelled";
import { itemAt } from "@/lib/arrays";
import type { TestFactor } from "@/lib/design/tests/factors";
import { levelsOnSide, type Side } from "@/lib/protocol/preregistration";
import { describeSide } from "@/lib/results/inference/words";

export interface Sides {
  first: Side;
  second: Side;
}

/** Two levels of one factor, perhaps at one level of another. The API can state others. */
interface Simple {
  factor: string;
  first: string;
  second: string;
  where: [factor: string, level: string] | null;
}

function asSimple(sides: Sides): Simple | null {
  const [first, second] = [levelsOnSide(sides.first), new Map(levelsOnSide(sides.second))];
  const named = first.flatMap(([factor, [one, ...more]]) => {
    const [other, ...others] = second.get(factor) ?? [];
    return one !== undefined && other !== undefined && more.length + others.length === 0
      ? { factor, first: one, second: other }
      : [];
  });
  const [[differing, ...alsoDiffering], [shared, ...alsoShared]] = [
    named.filter((each) => each.first !== each.second),
    named.filter((each) => each.first === each.second),
  ];
  const isWhole = named.length === first.length && named.length === second.size;
  if (!differing || !isWhole || alsoDiffering.length + alsoShared.length > 0) return null;
  return { ...differing, where: shared ? [shared.factor, shared.first] : null };
}

function asSides({ factor, first, second, where }: Simple): Sides {
  const side = (level: string) => Object.fromEntries([[factor, level], ...(where ? [where] : [])]);
  return { first: side(first), second: side(second) };
}

export function firstSidesOf({ name, levels }: TestFactor): Sides {
  return asSides({ factor: name, first: itemAt(levels, 0), second: itemAt(levels, 1), where: null });
}

interface PickProps<Option> {
  title: string;
  options: readonly Option[];
  value: Option;
  label?: (option: Option) => string;
  onChange: (option: Option) => void;
}

/** A value that the design no longer has stays on show until it is changed. */
function Pick<Option>({ title, options, value, label = String, onChange }: PickProps<Option>): ReactNode {
  const chosen = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(value));
  return (
    <Labelled
      title={title}
      control={(control) => (
        <select
          {...control}
          value={chosen}
          onChange={({ target }) => onChange(options[Number(target.value)] as Option)}
        >
          {chosen < 0 && <option value={chosen}>{label(value)} (not in the design)</option>}
          {[...options.entries()].map(([at, option]) => (
            <option key={at} value={at}>
              {label(option)}
            </option>
          ))}
        </select>
      )}
    />
  );
}

/** A condition has one level of each factor within participants, so none of those can narrow it. */
const NAMES_A_CONDITION = "stimulus";

interface ComparisonFieldsProps {
  factors: readonly TestFactor[];
  sides: Sides;
  onChange: (sides: Sides) => void;
}

/** Four cells of a grid. */
export function ComparisonFields({ factors, sides, onChange }: ComparisonFieldsProps): ReactNode {
  const simple = asSimple(sides);
  if (!simple) {
    return (
      <p className="wrap-anywhere self-center text-sm sm:col-span-4">
        {describeSide(sides.first)} against {describeSide(sides.second)}
      </p>
    );
  }
  const { factor, first, second, where } = simple;
  const change = (changes: Partial<Simple>) => onChange(asSides({ ...simple, ...changes }));
  const levels = factors.find(({ name }) => name === factor)?.levels ?? [];
  const narrowing = factors.filter(
    ({ name, kind }) => name !== factor && (factor !== NAMES_A_CONDITION || kind === "between"),
  );
  const places = narrowing.flatMap(({ name, levels: own }) => own.map((level): Simple["where"] => [name, level]));
  return (
    <>
      <Pick
        title="Factor"
        options={factors.map(({ name }) => name)}
        value={factor}
        onChange={(next) =>
          onChange(
            firstSidesOf(
              itemAt(
                factors,
                factors.findIndex(({ name }) => name === next),
              ),
            ),
          )
        }
      />
      <Pick
        title="First"
        options={levels}
        value={first}
        onChange={(next) => change({ first: next, second: next === second ? first : second })}
      />
      <Pick
        title="Second"
        options={levels}
        value={second}
        onChange={(next) => change({ second: next, first: next === first ? second : first })}
      />
      <Pick<Simple["where"]>
        title="Where"
        options={[null, ...places]}
        value={where}
        label={(place) => (place ? `${place[0]} is ${place[1]}` : "Overall")}
        onChange={(next) => change({ where: next })}
      />
    </>
  );
}
