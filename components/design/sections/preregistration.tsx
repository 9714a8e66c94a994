import { type ReactNode, useMemo } from "react";
import { FormView } from "@/components/forms/faulty-fields";
import { TestsEditor } from "@/components/tests/tests-editor";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { type DesignedVariable, dependentVariablesOf } from "@/lib/design/tests/dependent-variables";
import { faultsOfTests } from "@/lib/design/tests/faults";
import { proposeTests } from "@/lib/design/tests/model";
import { capitalised } from "@/lib/plain-words";
import { type Preregistration, preregistrationSchema } from "@/lib/protocol/preregistration";
import { settingFor } from "@/lib/results/analysis-plan/plan";
import { withSetting } from "@/lib/setting-paths";
import { useLiveRatings } from "../analysis-note";
import { EditButton, EditCard, FIELD_GRID, LinesSetting, NumberSetting, Problems, TextSetting } from "../controls";
import { useDesign } from "../design-context";

interface PlannedTestsProps {
  id: string;
  variables: DesignedVariable[];
  preregistration: Preregistration;
}

function PlannedTests({ id, variables, preregistration }: PlannedTestsProps): ReactNode {
  const { draft, edit } = useDesign();
  const tests = settingFor(preregistration.tests, id);
  const others = Object.entries(preregistration.tests).filter(([other]) => other !== id);
  const setAll = (all: Preregistration["tests"]) =>
    edit({ ...draft, preregistration: { ...preregistration, tests: all } });
  const remove = <EditButton onClick={() => setAll(Object.fromEntries(others))}>Remove these tests</EditButton>;
  const variable = variables.find((each) => each.id === id);
  if (!variable)
    return (
      <Card
        title={`Planned tests of “${id}”`}
        description="The study no longer asks or measures this."
        actions={remove}
      />
    );
  const { name, note, design } = variable;
  const title = `Planned tests of ${name}`;
  const set = (own: NonNullable<typeof tests>) => setAll({ ...preregistration.tests, [id]: own });
  if (!tests) {
    const [other] = variables.flatMap((each) =>
      others.flatMap(([own, planned]) =>
        own === each.id && each.unit === variable.unit ? { name: each.name, planned } : [],
      ),
    );
    const actions = design.factors.length > 0 && (
      <>
        {other && <EditButton onClick={() => set(other.planned)}>As for {other.name}</EditButton>}
        <EditButton onClick={() => set(proposeTests(variable))}>Plan tests</EditButton>
      </>
    );
    const description = actions
      ? "None. Any test of it will be exploratory."
      : "The design has nothing to compare yet.";
    return <Card title={title} description={description} actions={actions} />;
  }
  return (
    <EditCard title={title} description={note} actions={remove}>
      {faultsOfTests(tests, design).map((fault) => (
        <Notice key={fault} tone="warning">
          {capitalised(fault)}.
        </Notice>
      ))}
      <FormView name={name}>
        <TestsEditor variable={variable} factors={design.factors} tests={tests} onChange={set} />
      </FormView>
      <Problems at={`preregistration.tests.${id}`} />
    </EditCard>
  );
}

const PURPOSE =
  "State your hypotheses, sample size and tests before any rating. They are frozen with the protocol, under its hash, and the results then mark each test as planned or exploratory. Participants never see them.";

export function PreregistrationSection(): ReactNode {
  const { draft, edit } = useDesign();
  const { preregistration } = draft;
  const variables = useMemo(() => dependentVariablesOf([{ protocol: draft }]), [draft]);
  const tooLate = useLiveRatings() && (
    <Notice tone="warning">
      This study has live ratings. Results that hold them keep the pre-registration that they were given under, if any,
      and state a change as a departure. To test something else, use Results → Tests.
    </Notice>
  );
  if (!preregistration) {
    return (
      <Card title="Pre-registration" description={PURPOSE}>
        {tooLate}
        <EditButton onClick={() => edit({ ...draft, preregistration: preregistrationSchema.parse({}) })}>
          Write a pre-registration
        </EditButton>
      </Card>
    );
  }
  const ids = [...new Set([...draft.scales.map(({ id }) => id), ...Object.keys(preregistration.tests)])];
  const unplanned = variables.filter(({ id, design }) => !ids.includes(id) && design.factors.length > 0);
  const plan = (variable: DesignedVariable) =>
    edit({
      ...draft,
      preregistration: {
        ...preregistration,
        tests: { ...preregistration.tests, [variable.id]: proposeTests(variable) },
      },
    });
  return (
    <>
      <EditCard
        title="Pre-registration"
        description={`${PURPOSE} Export the document last, as any edit changes the hash. It also has the design, and the exclusion rules under Checks.`}
        actions={
          <EditButton onClick={() => edit(withSetting(draft, "preregistration", undefined))}>Remove it</EditButton>
        }
      >
        {tooLate}
        <LinesSetting at="preregistration.hypotheses" title="Hypotheses" description="One to a line." />
        <div className={FIELD_GRID}>
          <NumberSetting
            at="preregistration.participants"
            schema={preregistrationSchema.shape.participants}
            title="Participants"
            description="To be analysed, after exclusions."
          />
          <div className="sm:col-span-2">
            <TextSetting
              at="preregistration.sampling"
              rows={2}
              title="Why that many, and when you stop"
              description="Rehearse gives the power of a sample."
            />
          </div>
        </div>
      </EditCard>
      {ids.map((id) => (
        <PlannedTests key={id} id={id} variables={variables} preregistration={preregistration} />
      ))}
      {unplanned.length > 0 && (
        <Card
          title="Plan tests of a measure"
          description="Tests of any measure that you do not choose will be exploratory."
        >
          <div className="flex flex-wrap gap-2">
            {unplanned.map((variable) => (
              <EditButton key={variable.id} onClick={() => plan(variable)}>
                {variable.name}
              </EditButton>
            ))}
          </div>
        </Card>
      )}
    </>
  );
}
