"use client";

import { type ReactNode, useState } from "react";
import { withValues } from "@/components/forms/fields";
import { SchemaForm } from "@/components/forms/schema-form";
import { CopyField } from "@/components/ui/copy-field";
import { InputField, SelectField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { RowsPreview } from "@/components/ui/rows-preview";
import type { DriveFileKind } from "@/lib/replication/traces/library/describe";
import { namingControls, traceWords } from "@/lib/replication/traces/library/flags";
import {
  logSettingsSchema,
  type Stretch,
  type TableSettings,
  traceSettingsSchema,
} from "@/lib/replication/traces/settings";
import { commandLine } from "@/lib/shell-words";
import { CarsAndLaps } from "./cars-and-laps";
import { DriveColumnsForm } from "./column-mapping";
import { DriveResult, WHOLE_DRIVE } from "./drive-result";
import { useInspection } from "./use-inspection";

export interface Entry {
  kind: DriveFileKind;
  name: string;
  settings: Partial<TableSettings & Stretch>;
}

interface FileFormProps {
  file: Blob;
  /** Without a kind, the user can choose between a trace and a log. */
  initial: Partial<Entry> & Pick<Entry, "name">;
  submitLabel: string;
  onSubmit: (entry: Entry) => Promise<unknown>;
}

const OTHER_SETTINGS = {
  trace: traceSettingsSchema.pick({ smoothingSeconds: true, frameRate: true, sheet: true }).loose(),
  log: logSettingsSchema.pick({ headingOffset: true, frameRate: true, sheet: true }).loose(),
};

/** Shows what a file holds, read with settings that the user can change, before anything is stored. */
export function FileForm({ file, initial, submitLabel, onSubmit }: FileFormProps): ReactNode {
  const [stated, setStated] = useState(initial.kind);
  const [settings, setSettings] = useState(initial.settings ?? {});
  const inspection = useInspection({ file, name: initial.name, kind: stated, settings });
  const { header, preview, summary, error, pending } = inspection;
  const kind = stated ?? inspection.kind;
  const advice = [error ?? "", ...(summary?.warnings ?? [])].map(namingControls).join("\n");
  const change = (changes: object): void => setSettings(withValues(settings, changes));
  const readAfresh = (changes: object): void => change({ ...changes, ...WHOLE_DRIVE });
  const chooseKind = (next: string): void => {
    setStated(next as DriveFileKind);
    setSettings({});
  };
  const submit = ({ name = "" }: Record<string, string>) =>
    onSubmit({ kind, name, settings }).catch((failure: Error) =>
      Promise.reject(Object.assign(failure, { message: namingControls(failure.message) })),
    );
  const words = traceWords(
    initial.name,
    { ...settings, corrections: inspection.needsCorrections ? settings.corrections : undefined },
    (kind === "log") === inspection.hasReplica || header.length === 0 ? undefined : kind,
  );
  const statesAxes = (column: number): boolean =>
    inspection.axes !== undefined && !settings.axes && /^axes$/i.test(preview.header[column] ?? "");
  const meanings = preview.meanings.map((meaning, column) => (statesAxes(column) ? "axes" : meaning));
  const nameField = <InputField label="Name" name="name" required maxLength={200} defaultValue={initial.name} />;
  const result = <DriveResult inspection={inspection} settings={settings} onChange={change} />;

  if (kind === "recording") {
    return (
      <Form submitLabel={submitLabel} onSubmit={submit}>
        <div className="grid gap-6 md:grid-cols-[1fr_23rem]">
          <div aria-busy={pending} className="min-w-0 space-y-3">
            {result}
          </div>
          {nameField}
        </div>
      </Form>
    );
  }
  return (
    <Form submitLabel={submitLabel} onSubmit={submit}>
      <div className="grid gap-x-6 gap-y-3 md:grid-cols-2 md:grid-rows-[auto_1fr]">
        <div className="min-w-0">{header.length > 0 && <RowsPreview {...preview} meanings={meanings} />}</div>
        <div aria-busy={pending} className="min-w-0 space-y-3 md:row-span-2">
          <CarsAndLaps inspection={inspection} value={settings} onChange={readAfresh} />
          {result}
        </div>
        <div className="min-w-0 space-y-3">
          <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
            {nameField}
            {!initial.kind && (
              <SelectField label="The file holds" value={kind} onChange={({ target }) => chooseKind(target.value)}>
                <option value="trace">A trace: one car's drive</option>
                <option value="log">A log: true car and replica</option>
              </SelectField>
            )}
          </div>
          <DriveColumnsForm
            inspection={{ ...inspection, kind }}
            advice={advice}
            value={settings}
            onChange={readAfresh}
          />
          <SchemaForm
            schema={OTHER_SETTINGS[kind]}
            value={settings}
            onChange={setSettings}
            compact
            hidden={(field) => field === "sheet" && !("sheet" in settings || advice.includes("sheet"))}
          />
        </div>
      </div>
      <div className="space-y-1">
        <p className="font-medium text-xs">The same at the command line</p>
        <CopyField label="Command line" value={commandLine(words)} />
      </div>
    </Form>
  );
}
