import { type ReactNode, useMemo } from "react";
import { FormView } from "@/components/forms/faulty-fields";
import { TestsEditor } from "@/components/tests/tests-editor";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { type TestDesign, testDesignOf } from "@/lib/design/tests/factors";
import { faultsOfTests } from "@/lib/design/tests/faults";
import { proposeTests } from "@/lib/design/tests/model";
import { capitalised } from "@/lib/plain-words";
import { type Preregistration, preregistrationSchema } from "@/lib/protocol/preregistration";
import type { Scale } from "@/lib/protocol/scales";
import { settingFor } from "@/lib/results/analysis-plan/plan";
import { modelTestsFor, TESTED, testsLogarithms, unitOfDifferences } from "@/lib/results/inference/tested";
import { withSetting } from "@/lib/setting-paths";
import { useLiveRatings } from "../analysis-note";
import { EditButton, EditCard, FIELD_GRID, LinesSetting, NumberSetting, Problems, TextSetting } from "../controls";
import { useDesign } from "../design-context";

interface PlannedTestsProps {
  id: string;
  /** Undefined once the scale has been removed. */
  scale: Scale | undefined;
  design: TestDesign;
  preregistration: Preregistration;
}

function PlannedTests({ id, scale, design, preregistration }: PlannedTestsProps): ReactNode {
  const { draft, edit } = useDesign();
  const tests = settingFor(preregistration.tests, id);
  const others = Object.entries(preregistration.tests).filter(([other]) => other !== id);
  const setAll = (all: Preregistration["tests"]) =>
    edit({ ...draft, preregistration: { ...preregistration, tests: all } });
  const remove = <EditButton onClick={() => setAll(Object.fromEntries(others))}>Remove these tests</EditButton>;
  if (!scale)
    return (
      <Card title={`Planned tests of “${id}”`} description="The study no longer asks this scale." actions={remove} />
    );
  const title = `Planned tests of ${scale.name}`;
  const set = (own: NonNullable<typeof tests>) => setAll({ ...preregistration.tests, [id]: own });
  if (!tests) {
    const [other] = draft.scales.flatMap((each) =>
      others.flatMap(([own, planned]) => (own === each.id ? { name: each.name, planned } : [])),
    );
    const actions = design.factors.length > 0 && (
      <>
        {other && <EditButton onClick={() => set(other.planned)}>As for {other.name}</EditButton>}
        <EditButton onClick={() => set(proposeTests(design))}>Plan tests</EditButton>
      </>
    );
    const description = actions
      ? "None. Any test of this scale will be exploratory."
      : "The design has nothing to compare yet.";
    return <Card title={title} description={description} actions={actions} />;
  }
  const { tested, factors } = design;
  return (
    <EditCard title={title} description={TESTED[tested].note} actions={remove}>
      {faultsOfTests(tests, design).map((fault) => (
        <Notice key={fault} tone="warning">
          {capitalised(fault)}.
        </Notice>
      ))}
      <FormView name={scale.name}>
        <TestsEditor
          factors={factors}
          unit={unitOfDifferences(tested, testsLogarithms([{ protocol: draft }]))}
          hasMixedModel={modelTestsFor(tested, scale).includes("mixed-model")}
          tests={tests}
          onChange={set}
        />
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
  const design = useMemo(() => testDesignOf([{ protocol: draft }]), [draft]);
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
        <PlannedTests
          key={id}
          id={id}
          scale={draft.scales.find((scale) => scale.id === id)}
          design={design}
          preregistration={preregistration}
        />
      ))}
    </>
  );
}
