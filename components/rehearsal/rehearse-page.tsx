"use client";

import { type ReactNode, useState } from "react";
import { FaultyFieldList, TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { SchemaForm } from "@/components/forms/schema-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField, SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { TaskStatus } from "@/components/workbench/task-status";
import { counted } from "@/lib/analysis/wording";
import { useTask } from "@/lib/browser/simulation-hooks";
import { NO_CONDITIONS } from "@/lib/design/empty";
import type { Protocol } from "@/lib/protocol/schema";
import { comparableConditions } from "@/lib/rehearsal/pair-spread";
import { powerReport } from "@/lib/rehearsal/power";
import type { RehearsalInput } from "@/lib/rehearsal/rehearse";
import { reportOn } from "@/lib/rehearsal/report";
import {
  type ComparedPair,
  modelSchema,
  type PowerQuestions,
  precisionSchema,
  rehearsedScale,
  runSchema,
} from "@/lib/rehearsal/settings";
import type { PilotOutcome } from "@/lib/rehearsal/stored-pilot";
import { FillSimulated } from "./fill-simulated";
import { ModelForm } from "./model-form";
import { PowerCard } from "./power-card";
import { PowerForm } from "./power-form";
import { ReportView } from "./report-view";

interface RehearsePageProps {
  studyId: string;
  canEdit: boolean;
  protocol: Protocol;
  /** By scale. */
  pilots: Record<string, PilotOutcome> | null;
}

const formSchema = precisionSchema.extend(runSchema.shape);

export function RehearsePage({ studyId, canEdit, protocol, pilots }: RehearsePageProps): ReactNode {
  const task = useTask<"rehearse", RehearsalInput>("rehearse");
  const [form, setForm] = useState(() => formSchema.parse({}));
  const [model, setModel] = useState(() => modelSchema.parse({}));
  const [scale, setScale] = useState(rehearsedScale(protocol).id);
  const [questions, setQuestions] = useState<PowerQuestions>({ difference: null, margin: null });
  const [pair, setPair] = useState<ComparedPair>("typical");
  const [typed, faulty] = useFaultyFields();
  const [usesPilot, setUsesPilot] = useState(true);
  const outcome = pilots?.[scale];
  const pilot = outcome && "pilot" in outcome ? outcome.pilot : null;
  const { levelPercent, score, ...run } = formSchema.parse(form);
  const comparable = comparableConditions(protocol);
  const hasPairs = comparable.length > 1;
  const settings = { ...run, scale, model, ...(hasPairs && { pair }) };
  const input = { protocol, settings, pilot: usesPilot ? pilot : null };
  const { finished, progress } = task;
  const power = finished && powerReport(finished.result, questions);
  const isStale = finished && !progress && JSON.stringify(finished.input) !== JSON.stringify(input);
  if (protocol.conditions.length === 0) return <Notice>{NO_CONDITIONS}</Notice>;
  return (
    <TypedForm fields={typed}>
      <Card
        title="How many participants?"
        description="Simulated raters take the draft many times, here in your browser, and each study is analysed as a real one would be. Nothing is stored."
      >
        <SchemaForm schema={formSchema} value={form} onChange={setForm} />
        {protocol.scales.length > 1 && (
          <div className="max-w-64">
            <SelectField label="Scale" value={scale} onChange={(event) => setScale(event.target.value)}>
              {protocol.scales.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </SelectField>
          </div>
        )}
        {pilot && (
          <CheckboxField
            label={`Start from the pilot (${counted(pilot.participants, "participant")})`}
            hint="Its curves and noise replace the model's, and levels to add are suggested."
            checked={usesPilot}
            onChange={(event) => setUsesPilot(event.target.checked)}
          />
        )}
        {outcome && "problem" in outcome && <Notice>The pilot is not used: {outcome.problem}.</Notice>}
        {hasPairs && (
          <details className="space-y-3">
            <summary className="cursor-pointer font-medium text-accent text-sm">Power of a test</summary>
            <PowerForm
              scale={rehearsedScale(protocol, scale)}
              conditions={comparable}
              questions={questions}
              onQuestionsChange={setQuestions}
              pair={pair}
              onPairChange={setPair}
            />
          </details>
        )}
        <details className="space-y-3">
          <summary className="cursor-pointer font-medium text-accent text-sm">How simulated raters rate</summary>
          <ModelForm method={protocol.method} model={model} onChange={setModel} />
        </details>
        <FaultyFieldList fields={typed} />
        {!progress && (
          <Button variant="primary" disabled={faulty.length > 0} onClick={() => task.start(input)}>
            {finished ? "Rehearse again" : "Rehearse"}
          </Button>
        )}
        <TaskStatus {...task} />
        {isStale && <Notice tone="warning">The figures below are for earlier settings.</Notice>}
      </Card>
      {power && <PowerCard report={power} />}
      {finished && <ReportView studyId={studyId} report={reportOn(finished.result, { levelPercent, score })} />}
      <Card
        title="Try the results pages"
        description="Simulated raters take the draft once, following the model above, and are stored in the study's simulated stage. The study is not opened, and live and pilot sessions are not touched."
      >
        <fieldset disabled={faulty.length > 0} className="min-w-0 space-y-4">
          <FillSimulated studyId={studyId} canEdit={canEdit} model={model} />
        </fieldset>
      </Card>
    </TypedForm>
  );
}
