import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { namingControls } from "@/lib/replication/traces/library/flags";
import type { Inspection } from "@/lib/replication/traces/library/inspect";
import type { Stretch, TableSettings } from "@/lib/replication/traces/settings";
import { DriveFactList } from "./drive-facts";
import { StretchPicker } from "./stretch-picker";

interface DriveResultProps {
  inspection: Inspection & { pending: boolean };
  settings: Partial<TableSettings & Stretch>;
  onChange: (changes: object) => void;
}

/** A change that gives other times makes the stretch start afresh. */
export const WHOLE_DRIVE = { fromSeconds: undefined, toSeconds: undefined };

/** The drive as it is now read, or why it cannot be. */
export function DriveResult({ inspection, settings, onChange }: DriveResultProps): ReactNode {
  const { path, summary, error, pending } = inspection;
  const headingOffset = summary?.log?.suggestedHeadingOffset;
  const isStretched = (settings.fromSeconds ?? 0) > 0 || settings.toSeconds !== undefined;
  const isAsWritten = settings.corrections === false;
  return (
    <>
      {error && (
        <Notice tone="error">
          <p>{namingControls(error)}</p>
          {isStretched && (
            <Button size="small" className="mt-2" onClick={() => onChange(WHOLE_DRIVE)}>
              Use the whole drive
            </Button>
          )}
        </Notice>
      )}
      {summary && summary.warnings.length > 0 && (
        <Notice tone="warning">
          <div className="space-y-1">
            {summary.warnings.map((warning) => (
              <p key={warning}>{namingControls(warning)}</p>
            ))}
          </div>
          {headingOffset !== undefined && (
            <Button size="small" className="mt-2" disabled={pending} onClick={() => onChange({ headingOffset })}>
              Turn both cars
            </Button>
          )}
        </Notice>
      )}
      {inspection.needsCorrections && summary && (
        <CheckboxField
          label="Correct what the file contradicts"
          hint={
            !pending &&
            isAsWritten &&
            summary.corrected &&
            "As it is written, this file cannot be read at all, so it is still corrected."
          }
          checked={!isAsWritten}
          onChange={({ target }) => onChange({ corrections: target.checked ? undefined : false, ...WHOLE_DRIVE })}
        />
      )}
      {path.length > 0 ? (
        <StretchPicker path={path} value={settings} onChange={onChange} />
      ) : (
        <p
          className={`grid aspect-[2] place-items-center rounded-md bg-paper text-muted text-sm ${pending && "animate-pulse"}`}
        >
          {pending ? "Reading the file…" : "The drive appears here once it can be read."}
        </p>
      )}
      {summary && <DriveFactList summary={summary} />}
    </>
  );
}
