"use client";

import { type ReactNode, startTransition, useEffect, useState } from "react";
import { TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { TestsEditor } from "@/components/tests/tests-editor";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { dropUnsavedWork, useUnsavedWork } from "@/components/ui/use-unsaved-work";
import { sameSettings } from "@/lib/design/settings";
import { hasModel, NO_TESTS, type StatedTests, statedTestsSchema } from "@/lib/protocol/preregistration";
import type { TestedVariable, TestRun } from "@/lib/results/inference/types";
import type { ChangePlan } from "../plan/use-plan-change";
import { TestList } from "./test-list";

const UNSAVED = "exploratory tests";

interface TestsFormProps {
  variable: TestedVariable;
  planned: TestRun | undefined;
  explored: TestRun | undefined;
  /** Null for a viewer. */
  change: ChangePlan | null;
}

function describe({ variable, planned, explored }: TestsFormProps): string {
  if (variable.factors.length === 0) return "No factor of the design has two levels, so there is nothing to compare.";
  if (!explored) return "There are none. Any that are added leave the planned tests and their correction as they are.";
  const origin =
    explored.source === "plan"
      ? "These were chosen in the analysis plan."
      : hasModel(explored.tests)
        ? "This model is proposed from the design."
        : "No model fits this design as a whole, but contrasts can compare its conditions.";
  return `${origin} ${planned ? "They were not pre-registered." : `No test of ${variable.name} was pre-registered, so report its tests as exploratory.`}`;
}

/** The heading of a variable's exploratory tests, which opens into their editor. */
export function TestsForm(props: TestsFormProps): ReactNode {
  const { variable, planned, explored, change } = props;
  const [edited, setEdited] = useState<StatedTests | null>(null);
  const { run, pending, error } = useAction();
  const [fields, faulty] = useFaultyFields();
  const { pairwise, contrasts, equivalences } = NO_TESTS;
  const inForce = explored?.tests ?? { ...(planned?.tests ?? variable.proposed), pairwise, contrasts, equivalences };
  const isUnsaved = edited !== null && !sameSettings(edited, inForce);
  useUnsavedWork(UNSAVED, isUnsaved || null, "Leave without running these tests?");
  useEffect(() => () => dropUnsavedWork(UNSAVED), []);
  const close = () => {
    setEdited(null);
    fields.discard();
  };
  const save = (tests: StatedTests | null) =>
    run(async () => {
      await change?.({ tests: { [variable.id]: tests } });
      startTransition(close);
    });
  const actions = change && !edited && variable.factors.length > 0 && (
    <>
      {explored?.source === "plan" && (
        <Button disabled={pending} onClick={() => save(null)}>
          {planned ? "Remove them" : "Return to the proposal"}
        </Button>
      )}
      <Button disabled={pending} onClick={() => setEdited(inForce)}>
        {explored ? "Change or add tests" : "Add tests"}
      </Button>
    </>
  );
  return (
    <Card title="Exploratory tests" description={describe(props)} actions={actions}>
      {explored && (!edited || error) && <TestList run={explored} />}
      {edited && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            save(edited);
          }}
        >
          <fieldset disabled={pending} className="min-w-0 space-y-6">
            <TypedForm fields={fields}>
              <TestsEditor variable={variable} factors={variable.factors} tests={edited} onChange={setEdited} />
            </TypedForm>
            <div className="flex flex-wrap items-center gap-3">
              <Button
                type="submit"
                variant="primary"
                disabled={!isUnsaved || faulty.length > 0 || !statedTestsSchema.safeParse(edited).success}
              >
                Run these tests
              </Button>
              <Button onClick={close}>Cancel</Button>
              <span className="text-muted text-sm">
                They are kept in the analysis plan for every stage, and logged.
              </span>
            </div>
          </fieldset>
        </form>
      )}
      {pending && <progress aria-label="Running the tests" />}
      {error && <Notice tone="error">{error}</Notice>}
    </Card>
  );
}
