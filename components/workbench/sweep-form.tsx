import type { ReactNode } from "react";
import { z } from "zod";
import { Labelled } from "@/components/forms/labelled";
import type { NumericParameter } from "@/components/forms/numeric-parameters";
import { SchemaForm } from "@/components/forms/schema-form";
import { NumberListInput } from "@/components/forms/typed-input";
import { groupBy } from "@/lib/arrays";
import { seriesLook } from "@/lib/figures/palette";
import type { SweepAxis } from "@/lib/replication/sweep-plan";
import { LETTERS, labelOf, samplingSchema, withReplica } from "./bench";
import { useWorkbench } from "./context";
import { axesOf, isSwept, suggestAxis, sweepableIn } from "./sweep-of";

interface AxisProps {
  letter: string;
  title: string;
  parameters: NumericParameter[];
  axis: SweepAxis | undefined;
  optional?: boolean;
  onChange: (axis: SweepAxis | undefined) => void;
}

function AxisFields({ letter, title, parameters, axis, optional, onChange }: AxisProps): ReactNode {
  const find = (wanted?: string) => parameters.find(({ path }) => path === wanted);
  const varied = find(axis?.path);
  const choose = (path: string): void => {
    const parameter = find(path);
    onChange(parameter && suggestAxis(parameter));
  };
  return (
    <>
      <Labelled
        title={title}
        control={(control) => (
          <select {...control} value={axis?.path ?? ""} onChange={(event) => choose(event.target.value)}>
            {optional && <option value="">nothing else</option>}
            {[...groupBy(parameters, ({ group }) => group || "Clip")].map(([group, members]) => (
              <optgroup key={group} label={group}>
                {members.map(({ path, title }) => (
                  <option key={path} value={path}>
                    {title}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        )}
      />
      {axis && varied && (
        <NumberListInput
          key={axis.path}
          path={`${letter} ${axis.path}`}
          title={optional ? "Its values" : "Values"}
          unit={varied.unit}
          schema={z
            .array(varied.schema)
            .min(1)
            .refine((values) => new Set(values).size === values.length, "Give each value once")}
          value={axis.values}
          onChange={(values) => onChange({ ...axis, values })}
        />
      )}
    </>
  );
}

export function SweepForm(): ReactNode {
  const { bench, setBench } = useWorkbench();
  const families = bench.replicas.map((replica, index) => {
    if (!isSwept(replica)) return null;
    const [first, second] = axesOf(replica);
    const apartFrom = (other?: SweepAxis) => sweepableIn(replica.recipe).filter(({ path }) => path !== other?.path);
    const vary = (...axes: (SweepAxis | undefined)[]): void =>
      setBench(withReplica(bench, index, { vary: axes.filter((axis) => axis !== undefined) }));
    return (
      <fieldset
        key={LETTERS[index]}
        className="min-w-0 space-y-2 border-l-4 pl-3"
        style={{ borderColor: seriesLook(index).colour }}
      >
        <legend className="float-left w-full truncate font-semibold text-sm">{labelOf(replica, index)}</legend>
        <div className="clear-both grid grid-cols-1 gap-2">
          <AxisFields
            letter={LETTERS.charAt(index)}
            title="Vary"
            parameters={apartFrom(second)}
            axis={first}
            onChange={(axis) => vary(axis, second)}
          />
          <AxisFields
            optional
            letter={LETTERS.charAt(index)}
            title="And vary"
            parameters={apartFrom(first)}
            axis={second}
            onChange={(axis) => vary(first, axis)}
          />
        </div>
      </fieldset>
    );
  });
  return (
    <div className="space-y-5">
      <SchemaForm
        schema={samplingSchema}
        value={bench.sampling}
        onChange={(sampling) => setBench({ ...bench, sampling })}
        compact
      />
      {families}
    </div>
  );
}
