import type { ReactNode } from "react";
import { z } from "zod";
import { TypedInput } from "@/components/forms/typed-input";
import { checked, readNumber } from "@/components/forms/typed-numbers";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { MOST_BETWEEN_FACTORS, MOST_WITHIN_FACTORS } from "@/lib/analysis/inference/types";
import { listSome } from "@/lib/analysis/wording";
import type { DependentVariable } from "@/lib/design/tests/dependent-variables";
import type { TestFactor } from "@/lib/design/tests/factors";
import {
  MOST_COMPARISONS,
  MOST_FACTORS_PAIRED,
  MOST_MARGIN,
  namesIn,
  type StatedTests,
} from "@/lib/protocol/preregistration";
import { ComparisonFields, firstSidesOf } from "./comparison-fields";

const MOST_FACTORS = { within: MOST_WITHIN_FACTORS, between: MOST_BETWEEN_FACTORS };
/** A margin has no usual value: the researcher must state it. */
const UNSTATED = 0;
/** The 0 of 0.5 is typed first. */
const typedMargin = z.number().min(UNSTATED).max(MOST_MARGIN);

interface TestsEditorProps {
  variable: Pick<DependentVariable, "modelTests" | "unit">;
  factors: readonly TestFactor[];
  tests: StatedTests;
  onChange: (tests: StatedTests) => void;
}

function Part({ title, hint, children }: { title: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="font-semibold text-sm">{title}</legend>
      <p className="-mt-2 max-w-3xl text-muted text-xs">{hint}</p>
      {children}
    </fieldset>
  );
}

const toggled = (names: readonly string[], name: string): string[] =>
  names.includes(name) ? names.filter((each) => each !== name) : [...names, name];

function ModelFields({ variable, factors, tests, onChange }: TestsEditorProps): ReactNode {
  const hasMixedModel = variable.modelTests.includes("mixed-model");
  const offered = (["within", "between"] as const).flatMap((kind) => {
    const own = factors.filter((factor) => factor.kind === kind);
    const lost = tests[kind].filter((name) => own.every((factor) => factor.name !== name));
    return [
      ...own.map(({ name, levels }) => ({ name, kind, hint: `${kind} participants: ${listSome(levels, 4)}` })),
      ...lost.map((name) => ({ name, kind, hint: `The design has no such factor ${kind} participants.` })),
    ];
  });
  return (
    <Part
      title="Model"
      hint="Tick the factors whose effects are tested. Every combination of their levels must have been shown."
    >
      <div className="wrap-anywhere grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {offered.map(({ name, kind, hint }) => (
          <CheckboxField
            key={`${kind} ${name}`}
            label={name}
            hint={hint}
            checked={tests[kind].includes(name)}
            disabled={!tests[kind].includes(name) && tests[kind].length >= MOST_FACTORS[kind]}
            onChange={() => onChange({ ...tests, [kind]: toggled(tests[kind], name) })}
          />
        ))}
      </div>
      {hasMixedModel && (tests.within.length + tests.between.length > 1 || tests.interactions === false) && (
        <CheckboxField
          label="Leave the interactions out of the mixed model"
          checked={tests.interactions === false}
          onChange={({ target }) => {
            const { interactions: _, ...rest } = tests;
            onChange(target.checked ? { ...rest, interactions: false } : rest);
          }}
        />
      )}
    </Part>
  );
}

function Row({ name, onRemove, children }: { name: string; onRemove: () => void; children: ReactNode }): ReactNode {
  return (
    <fieldset aria-label={name} className="flex min-w-0 items-start gap-2 rounded-md border border-line p-3">
      <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-4">{children}</div>
      <Button
        variant="quiet"
        size="small"
        className="mt-5.5"
        aria-label={`Remove ${name.toLowerCase()}`}
        onClick={onRemove}
      >
        Remove
      </Button>
    </fieldset>
  );
}

/** The model, contrasts and equivalence tests of one variable, whether planned or exploratory. */
export function TestsEditor(props: TestsEditorProps): ReactNode {
  const { variable, tests, onChange } = props;
  const named = namesIn(tests).map(([factor]) => factor);
  const factors = props.factors.filter(({ name, isAlias }) => !isAlias || named.includes(name));
  const { contrasts, equivalences, pairwise } = tests;
  const [likeliest] = [...factors.filter(({ name }) => [...tests.within, ...tests.between].includes(name)), ...factors];
  const pairable = [...new Set([...tests.within, ...tests.between, ...pairwise])].filter(
    (name) => pairwise.includes(name) || factors.some((factor) => factor.name === name && factor.levels.length > 2),
  );
  return (
    <div className="space-y-6">
      <ModelFields {...props} factors={factors} />
      <Part title="Contrasts" hint="Do two levels differ? Holm's correction allows for all of these together.">
        {[...contrasts.entries()].map(([at, sides]) => (
          <Row
            key={at}
            name={`Contrast ${at + 1}`}
            onRemove={() => onChange({ ...tests, contrasts: contrasts.toSpliced(at, 1) })}
          >
            <ComparisonFields
              factors={factors}
              sides={sides}
              onChange={(next) => onChange({ ...tests, contrasts: contrasts.with(at, next) })}
            />
          </Row>
        ))}
        <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
          <Button
            size="small"
            disabled={!likeliest || contrasts.length >= MOST_COMPARISONS}
            onClick={() => likeliest && onChange({ ...tests, contrasts: [...contrasts, firstSidesOf(likeliest)] })}
          >
            Add a contrast
          </Button>
          {pairable.map((name) => (
            <CheckboxField
              key={name}
              label={`Every two levels of ${name}`}
              checked={pairwise.includes(name)}
              disabled={!pairwise.includes(name) && pairwise.length >= MOST_FACTORS_PAIRED}
              onChange={() => onChange({ ...tests, pairwise: toggled(pairwise, name) })}
            />
          ))}
        </div>
      </Part>
      <Part
        title="Equivalence tests"
        hint="Is one level as good as another, to within a margin? The margin is the largest difference that would not matter."
      >
        {[...equivalences.entries()].map(([at, own]) => {
          const name = `Equivalence test ${at + 1}`;
          const change = (changes: Partial<typeof own>) =>
            onChange({ ...tests, equivalences: equivalences.with(at, { ...own, ...changes }) });
          return (
            <Row
              key={`${at} of ${equivalences.length}`}
              name={name}
              onRemove={() => onChange({ ...tests, equivalences: equivalences.toSpliced(at, 1) })}
            >
              <ComparisonFields factors={factors} sides={own} onChange={change} />
              <TypedInput
                title="Margin"
                path={`margin ${at}`}
                unit={variable.unit}
                valueUnit=""
                fault={own.margin === UNSTATED ? "State the margin." : undefined}
                value={own.margin}
                read={(text) => (text.trim() === "" ? UNSTATED : (checked(typedMargin, readNumber(text)) as number))}
                write={(margin) => (margin === UNSTATED ? "" : String(margin))}
                onChange={(margin) => change({ margin })}
              />
            </Row>
          );
        })}
        <Button
          size="small"
          disabled={!likeliest || equivalences.length >= MOST_COMPARISONS}
          onClick={() =>
            likeliest &&
            onChange({ ...tests, equivalences: [...equivalences, { ...firstSidesOf(likeliest), margin: UNSTATED }] })
          }
        >
          Add an equivalence test
        </Button>
      </Part>
    </div>
  );
}
