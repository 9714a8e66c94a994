"use client";

import { type ChangeEvent, type ReactNode, useEffect, useState } from "react";
import { Card } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import { Facts } from "@/components/ui/facts";
import { InputField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { RowsPreview } from "@/components/ui/rows-preview";
import { detectionDirection } from "@/lib/analysis/choices/detection";
import type { StatedTests } from "@/lib/protocol/preregistration";
import { commandLine } from "@/lib/shell-words";
import { Advised } from "./advised";
import type { FileOutcome, Preview } from "./analyse-file";
import { chosenFiles, describeChosen } from "./chosen-files";
import { FileResultsView } from "./file-results";
import { FileTests } from "./file-tests";
import { flagsOf, optionsOf, type Settings } from "./settings";
import { SettingsForm } from "./settings-form";
import { type FileRequest, useOutcome } from "./use-outcome";

const ROWS_SHOWN = 6;
const NO_PREVIEW: Preview = { header: [], rows: [], meanings: [] };
// The control is emptied after each choice, so its own "No file chosen" is hidden.
const PICKER_CLASS =
  "block w-40 text-sm text-transparent file:rounded-md file:border file:border-slate-400/70 file:px-3 file:py-1.5 file:font-medium file:text-ink";

/** The form asks how ratings would move, and for choices the command asks how the share of right answers does. */
function commandFor({ chosen, settings }: FileRequest, holdsChoices: boolean): string[] {
  const { direction } = optionsOf(settings);
  const flags = flagsOf({
    ...settings,
    direction: direction && holdsChoices ? detectionDirection(direction) : direction,
  });
  return ["ghostlap", "analyse", ...chosen.paths.map((path) => path.replace(/^-/, "./-")), ...flags];
}

export function FileAnalysis(): ReactNode {
  const [request, setRequest] = useState<FileRequest | null>(null);
  // These outlast a change of the settings, which takes the results away for a moment.
  const [view, setView] = useState("");
  const [tests, setTests] = useState<StatedTests | null>(null);
  const [isOpen, setOpen] = useState(false);
  const outcome = useOutcome<FileOutcome>(request, "preview");
  const { preview, error, results } = outcome ?? {};
  const isBusy = outcome?.request !== request;
  useEffect(() => {
    if (error) setOpen(true);
  }, [error]);

  const choose = ({ target }: ChangeEvent<HTMLInputElement>) => {
    const chosen = chosenFiles([...(target.files ?? [])]);
    // Otherwise the browser would say nothing when the same file is chosen again, once mended.
    target.value = "";
    if (chosen.paths.length === 0) return;
    const isMended = request?.chosen.name === chosen.name;
    setRequest({ chosen, settings: isMended ? request.settings : {} });
    if (!isMended) setTests(null);
  };
  const change = (changed: (settings: Settings) => Settings) =>
    setRequest((current) => current && { ...current, settings: changed(current.settings) });
  const advised = (message: string) => <Advised message={message} onChange={change} />;
  return (
    <>
      <Card>
        <div className="flex flex-wrap gap-x-10 gap-y-4">
          <InputField
            type="file"
            multiple
            label="Ratings"
            hint="One file or several: CSV, xlsx, JSON or a zip of them."
            accept=".csv,.tsv,.txt,.dat,.xlsx,.json,.jsonl,.ndjson,.zip"
            className={PICKER_CLASS}
            onChange={choose}
          />
          <InputField
            type="file"
            ref={(input) => input?.setAttribute("webkitdirectory", "")}
            label="Or a folder"
            hint="Such as one with a file for each participant."
            className={PICKER_CLASS}
            onChange={choose}
          />
        </div>
      </Card>
      {request && (
        <Card
          title="What was read"
          description={<span className="wrap-anywhere">{describeChosen(request.chosen)}</span>}
          actions={isBusy && <progress aria-label="Analysing" />}
        >
          {preview && (
            <div className="grid items-start gap-x-8 gap-y-4 md:grid-cols-[minmax(0,1fr)_auto]">
              <RowsPreview
                {...preview}
                rows={preview.rows.slice(0, ROWS_SHOWN)}
                usedFirst={preview.header.length > 8}
              />
              {results && <Facts large facts={results.counts} />}
            </div>
          )}
          {error && <Notice tone="error">{advised(error)}</Notice>}
          {results?.doubts.map((doubt) => (
            <Notice key={doubt} tone="warning">
              {advised(doubt)}
            </Notice>
          ))}
          {results && results.notes.length > 0 && (
            <ul className="wrap-anywhere list-disc space-y-1 pl-5 text-muted text-sm">
              {results.notes.map((note) => (
                <li key={note}>{advised(note)}</li>
              ))}
            </ul>
          )}
          <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
            <summary className="font-medium text-accent text-sm">Columns and settings</summary>
            <SettingsForm preview={preview ?? NO_PREVIEW} settings={request.settings} onChange={change} />
          </details>
          {outcome && results && (
            <div className="space-y-1">
              <p className="font-medium text-sm">The same at the command line</p>
              <CopyField label="Command line" value={commandLine(commandFor(outcome.request, results.holdsChoices))} />
            </div>
          )}
        </Card>
      )}
      {request && results && !isBusy && (
        <FileResultsView results={results} wanted={view} onView={setView}>
          <FileTests
            request={request}
            view={results.view}
            command={commandFor(request, results.holdsChoices)}
            tests={tests}
            onChange={setTests}
          />
        </FileResultsView>
      )}
    </>
  );
}
