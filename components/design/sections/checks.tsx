import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { UNNAMED_INTERVALS } from "@/lib/maths/bend";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { EXCLUSION_RULES } from "@/lib/protocol/schema";
import { intervalsOf, readsLevels } from "@/lib/results/analysis-plan/applied";
import { INTERVAL_LABELS, INTERVALS_HINT, RULE_LABELS } from "@/lib/results/analysis-plan/words";
import type { ExclusionRule } from "@/lib/results/types";
import { AnalysisNote, useLiveRatings } from "../analysis-note";
import { Choice, Editable, EditCard, FIELD_GRID, NumberSetting } from "../controls";
import { useDesign } from "../design-context";
import { ConditionList } from "./conditions";

const device = protocolSchema.shape.device.unwrap().shape;

export function Checks(): ReactNode {
  const { draft, edit } = useDesign();
  const live = useLiveRatings();
  const toggle = (rule: ExclusionRule): void =>
    edit({ ...draft, exclude: EXCLUSION_RULES.filter((each) => draft.exclude.includes(each) !== (each === rule)) });
  return (
    <>
      <Card
        title="Attention checks"
        description="A trial can ask for a stated answer, or show a clip whose rating is obvious. Nothing marks that clip as a check."
      >
        <Editable className={FIELD_GRID}>
          <NumberSetting
            at="instructedAnswers"
            schema={protocolSchema.shape.instructedAnswers}
            title="Instructed answers"
            description="Spread evenly over the session."
          />
        </Editable>
        <ConditionList
          roles={["attention-low", "attention-high"]}
          adding={{ "attention-low": "Add an obviously bad clip", "attention-high": "Add an obviously good clip" }}
        />
      </Card>
      <EditCard
        title="Exclusion rules"
        description="Every rule flags raters. Those that you tick also leave them out of the results. Decide before you see the ratings."
      >
        <AnalysisNote what="exclusion rules" fields={["exclude"]} />
        <div className="grid gap-3 sm:grid-cols-2">
          {Object.entries(RULE_LABELS).map(([rule, [label, hint]]) => (
            <CheckboxField
              key={rule}
              label={label}
              hint={hint}
              disabled={live !== null}
              checked={(live?.analysis.exclude ?? draft.exclude).includes(rule as ExclusionRule)}
              onChange={() => toggle(rule as ExclusionRule)}
            />
          ))}
        </div>
      </EditCard>
      {readsLevels(draft) && (
        <EditCard title="Intervals for levels" description={INTERVALS_HINT}>
          <AnalysisNote what="intervals" fields={["intervals"]} />
          <fieldset disabled={live !== null} className="min-w-0 max-w-md">
            <Choice
              title="Between two tested levels"
              options={INTERVAL_LABELS}
              value={intervalsOf({ protocol: draft, analysis: live?.analysis })}
              // Choosing the other and going back then leaves an older protocol's hash as it was.
              onChange={(next) => edit({ ...draft, intervals: next === UNNAMED_INTERVALS ? undefined : next })}
            />
          </fieldset>
        </EditCard>
      )}
      <EditCard title="Devices" description="A device that falls short is turned away before the first clip.">
        <div className={FIELD_GRID}>
          <NumberSetting at="device.minWidth" schema={device.minWidth} title="Least window width" unit="px" />
          <NumberSetting at="device.minHeight" schema={device.minHeight} title="Least window height" unit="px" />
          <NumberSetting
            at="device.minFrameRate"
            schema={device.minFrameRate}
            title="Least frame rate"
            unit="frames/s"
          />
        </div>
      </EditCard>
    </>
  );
}
