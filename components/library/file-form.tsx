"use client";

import { type ReactNode, useState } from "react";
import { withValues } from "@/components/forms/fields";
import { SchemaForm } from "@/components/forms/schema-form";
import { Button } from "@/components/ui/button";
import { InputField, SelectField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { DriveFileKind } from "@/lib/replication/traces/library/describe";
import {
  logSettingsSchema,
  type Stretch,
  type TableSettings,
  traceSettingsSchema,
} from "@/lib/replication/traces/settings";
import { DriveColumnsForm } from "./column-mapping";
import { DriveFactList } from "./drive-facts";
import { StretchPicker } from "./stretch-picker";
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
  trace: traceSettingsSchema.pick({ smoothingSeconds: true, sheet: true }).loose(),
  log: logSettingsSchema.pick({ headingOffset: true, sheet: true }).loose(),
};

/** A message's advice on flags and recipes is of no use beside the form. */
const withoutFlags = (message: string): string => message.replace(/ \(--[^)]*\)/g, "");

/** Shows what a file holds, read with settings that the user can change, before anything is stored. */
export function FileForm({ file, initial, submitLabel, onSubmit }: FileFormProps): ReactNode {
  const [stated, setStated] = useState(initial.kind);
  const [settings, setSettings] = useState(initial.settings ?? {});
  const inspection = useInspection({ file, name: initial.name, kind: stated, settings });
  const { path, summary, error, pending } = inspection;
  const kind = stated ?? inspection.kind;
  const headingOffset = summary?.log?.suggestedHeadingOffset;
  const change = (changes: object): void => setSettings(withValues(settings, changes));
  const chooseKind = (next: string): void => {
    setStated(next as DriveFileKind);
    setSettings({});
  };
  const submit = ({ name = "" }: Record<string, string>) =>
    onSubmit({ kind, name, settings }).catch((failure: Error) =>
      Promise.reject(Object.assign(failure, { message: withoutFlags(failure.message) })),
    );

  return (
    <Form submitLabel={submitLabel} onSubmit={submit}>
      <div className="grid gap-6 md:grid-cols-[1fr_23rem]">
        <div aria-busy={pending} className="min-w-0 space-y-3">
          {error && <Notice tone="error">{withoutFlags(error)}</Notice>}
          {path.length > 0 ? (
            <StretchPicker path={path} value={settings} onChange={change} />
          ) : (
            <p
              className={`grid aspect-[2] place-items-center rounded-md bg-paper text-muted text-sm ${pending && "animate-pulse"}`}
            >
              {pending ? "Reading the file…" : "The drive appears here once it can be read."}
            </p>
          )}
          {summary && <DriveFactList summary={summary} />}
          {summary && summary.warnings.length > 0 && (
            <Notice tone="warning">
              {summary.warnings.map((warning) => (
                <p key={warning}>{withoutFlags(warning)}</p>
              ))}
              {headingOffset !== undefined && (
                <Button size="small" className="mt-2" disabled={pending} onClick={() => change({ headingOffset })}>
                  Turn both cars
                </Button>
              )}
            </Notice>
          )}
        </div>
        <div className="space-y-3">
          <InputField label="Name" name="name" required maxLength={200} defaultValue={initial.name} />
          {!initial.kind && (
            <SelectField label="The file holds" value={kind} onChange={({ target }) => chooseKind(target.value)}>
              <option value="trace">A trace: one car's drive</option>
              <option value="log">A log: a true car and its replica</option>
            </SelectField>
          )}
          {kind !== "recording" && (
            <>
              {/* Another column or unit gives other times, so the stretch starts afresh. */}
              <DriveColumnsForm
                inspection={{ ...inspection, kind }}
                value={settings}
                onChange={(changes) => change({ ...changes, fromSeconds: undefined, toSeconds: undefined })}
              />
              <SchemaForm
                schema={OTHER_SETTINGS[kind]}
                value={settings}
                onChange={setSettings}
                compact
                hidden={(field) => field === "sheet" && !("sheet" in settings || error?.includes("sheet"))}
              />
            </>
          )}
        </div>
      </div>
    </Form>
  );
}
