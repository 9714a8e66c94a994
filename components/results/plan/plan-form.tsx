"use client";

import { type ReactNode, startTransition, useEffect, useState } from "react";
import { Choice } from "@/components/design/controls";
import { FormView, TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { TypedInput } from "@/components/forms/typed-input";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { dropUnsavedWork, useUnsavedWork } from "@/components/ui/use-unsaved-work";
import { scaleMiddle } from "@/lib/analysis/scale";
import { SCREENING_RULES } from "@/lib/analysis/types";
import type { IntervalMethod } from "@/lib/maths/bend";
import { isBipolar, rangeOf } from "@/lib/protocol/scales";
import { EXCLUSION_RULES } from "@/lib/protocol/schema";
import type { PlanOverview } from "@/lib/results/analysis-plan/overview";
import { type AnalysisPatch, changesBetween, patchedPlan, settingFor } from "@/lib/results/analysis-plan/plan";
import { INTERVAL_LABELS, INTERVALS_HINT, RULE_LABELS } from "@/lib/results/analysis-plan/words";
import type { ExclusionRule } from "@/lib/results/types";
import { TargetField } from "../target-field";
import type { ChangePlan } from "./use-plan-change";

type NamedField = "directions" | "units" | "targets" | "bipolar";
type Edits = Pick<AnalysisPatch, NamedField | "intervals">;

/** Only what was touched is held, so that a colleague's change to anything else shows through, and is not undone. */
function patchOf(plan: PlanOverview, ticks: Partial<Record<ExclusionRule, boolean>>, edits: Edits): AnalysisPatch {
  if (Object.keys(ticks).length === 0) return edits;
  const inForce = plan.analysis.exclude ?? plan.plannedRules ?? [];
  const exclude = EXCLUSION_RULES.filter((rule) => ticks[rule] ?? inForce.includes(rule));
  const isPlanned = plan.plannedThroughout && String(exclude) === String(plan.plannedRules);
  return { ...edits, exclude: isPlanned ? null : exclude };
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="font-semibold text-sm">{title}</legend>
      {children}
    </fieldset>
  );
}

const UNSAVED = "analysis plan";
const RATINGS_MOVE = { falling: "Ratings fall", rising: "Ratings rise" };
const CLIPS_CHANGE = { falling: "The clip gets worse", rising: "The clip gets better" };
const BETTER_ENDS = { higher: "The higher", neither: "Neither" };

const ROW = "grid items-start gap-3 sm:grid-cols-[minmax(0,14rem)_14rem_14rem]";
const ROW_NAME = "wrap-anywhere text-sm sm:pt-6.5";

interface PlanFormProps {
  plan: PlanOverview;
  /** Null for a viewer. */
  change: ChangePlan | null;
  /** Shown under the rules. */
  children: ReactNode;
}

export function PlanForm({ plan, change, children }: PlanFormProps): ReactNode {
  const [ticks, setTicks] = useState<Partial<Record<ExclusionRule, boolean>>>({});
  const [edits, setEdits] = useState<Edits>({});
  const { run, pending, error } = useAction();
  const [fields, faulty] = useFaultyFields();
  const patch = patchOf(plan, ticks, edits);
  const shown = patchedPlan(plan.analysis, patch);
  const isUnsaved = changesBetween(plan.analysis, shown).length > 0;
  useUnsavedWork(UNSAVED, isUnsaved || null, "Leave without applying your changes to the analysis plan?");
  useEffect(() => () => dropUnsavedWork(UNSAVED), []);
  const rules = shown.exclude ?? plan.plannedRules;
  const edit = <Value,>(field: NamedField, name: string, value: Value, planned: Value) =>
    setEdits({ ...edits, [field]: { ...edits[field], [name]: value === planned ? null : value } });
  const chooseIntervals = (next: IntervalMethod) =>
    setEdits({ ...edits, intervals: plan.intervalsAgree && next === plan.plannedIntervals ? null : next });
  const forget = () => {
    setTicks({});
    setEdits({});
    fields.discard();
  };
  const hasRatings = plan.scales.length > 0;
  return (
    <Card>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          run(async () => {
            await change?.(patch);
            startTransition(forget);
          });
        }}
      >
        <fieldset disabled={!change || pending} className="min-w-0 space-y-6">
          <Part title="Exclusion rules">
            {rules === null && (
              <Notice tone="warning">
                The versions planned different rules, and each session is held to those of its own. Tick rules here to
                hold every session to the same.
              </Notice>
            )}
            <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
              {(Object.keys(RULE_LABELS) as ExclusionRule[])
                .filter((rule) => hasRatings || rules?.includes(rule) || !SCREENING_RULES.some((each) => each === rule))
                .map((rule) => (
                  <CheckboxField
                    key={rule}
                    label={RULE_LABELS[rule][0]}
                    hint={RULE_LABELS[rule][1]}
                    checked={rules?.includes(rule) ?? false}
                    onChange={({ target }) => setTicks({ ...ticks, [rule]: target.checked })}
                  />
                ))}
            </div>
            {children}
          </Part>
          {plan.families.length > 0 && (
            <Part title="Families">
              {plan.families.map(({ name, direction, unit }) => (
                <fieldset key={name} aria-label={`Family ${name}`} className={ROW}>
                  <p className={ROW_NAME}>{name}</p>
                  <Choice
                    title="As the level grows"
                    options={hasRatings ? RATINGS_MOVE : CLIPS_CHANGE}
                    value={settingFor(shown.directions, name) ?? direction}
                    onChange={(next) => edit("directions", name, next, direction)}
                  />
                  <TypedInput
                    title="Unit"
                    value={settingFor(shown.units, name) ?? unit}
                    read={(text) => text.trim()}
                    write={String}
                    onChange={(next) => edit("units", name, next, unit)}
                  />
                </fieldset>
              ))}
            </Part>
          )}
          {plan.families.length > 0 && (
            <Part title="Intervals for levels">
              <div className="max-w-md">
                <Choice
                  title="Between two tested levels"
                  description={INTERVALS_HINT}
                  options={INTERVAL_LABELS}
                  value={shown.intervals ?? plan.plannedIntervals}
                  onChange={chooseIntervals}
                />
              </div>
            </Part>
          )}
          {hasRatings && (
            <Part title="Scales">
              <TypedForm fields={fields}>
                {plan.scales.map((scale) => {
                  const bipolar = settingFor(shown.bipolar, scale.id) ?? isBipolar(scale);
                  const middle = scaleMiddle(rangeOf(scale));
                  return (
                    <fieldset key={scale.id} aria-label={`Scale ${scale.name}`} className={ROW}>
                      <p className={ROW_NAME}>{scale.name}</p>
                      <Choice
                        title="The better end"
                        options={BETTER_ENDS}
                        value={bipolar ? "neither" : "higher"}
                        onChange={(end) => edit("bipolar", scale.id, end === "neither", isBipolar(scale))}
                      />
                      {!bipolar && (
                        <FormView name={scale.name}>
                          <TargetField
                            scale={rangeOf(scale)}
                            value={settingFor(shown.targets, scale.id) ?? middle}
                            onChange={(target) => edit("targets", scale.id, target, middle)}
                          />
                        </FormView>
                      )}
                    </fieldset>
                  );
                })}
              </TypedForm>
            </Part>
          )}
          {error && <Notice tone="error">{error}</Notice>}
          {change && (
            <div className="flex flex-wrap items-center gap-3">
              <Button type="submit" variant="primary" disabled={!isUnsaved || faulty.length > 0}>
                Apply to every session
              </Button>
              {isUnsaved && !pending && (
                <>
                  <Button onClick={forget}>Discard</Button>
                  <span className="text-muted text-sm">These changes are not applied yet.</span>
                </>
              )}
              {pending && <progress aria-label="Working out the results" />}
            </div>
          )}
        </fieldset>
      </form>
    </Card>
  );
}
