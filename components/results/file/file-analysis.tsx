"use client";

import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import { Card } from "@/components/ui/card";
import { InputField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { FileOptions } from "@/lib/analysis/analyse-file";
import { explain } from "@/lib/browser/explain";
import { LOCAL_FILE_LIMIT_BYTES, megabytes } from "@/lib/limits";
import type { FileOutcome } from "./analyse-file";
import { FileResultsView } from "./file-results";
import { FileSettingsForm, optionsIn } from "./settings";

interface Request {
  file: File;
  options: FileOptions;
}

/** The latest outcome, and the request that it answers. A new request ends the thread of the one before. */
function useOutcome(request: Request | null): (FileOutcome & { request: Request }) | null {
  const [outcome, setOutcome] = useState<(FileOutcome & { request: Request }) | null>(null);
  useEffect(() => {
    if (!request) return;
    const fail = (error: string) => setOutcome({ request, header: [], error });
    if (request.file.size > LOCAL_FILE_LIMIT_BYTES)
      return fail(`${request.file.name} is over the limit of ${megabytes(LOCAL_FILE_LIMIT_BYTES)}`);
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FileOutcome>) => setOutcome({ ...data, request });
    worker.onerror = () => fail("The analysis could not be loaded. Check the connection, and reload the page.");
    worker.postMessage(request);
    return () => worker.terminate();
  }, [request]);
  return outcome;
}

export function FileAnalysis(): ReactNode {
  const [request, setRequest] = useState<Request | null>(null);
  const [filesChosen, setFilesChosen] = useState(0);
  const [mistake, setMistake] = useState<string | null>(null);
  const [open, setOpen] = useState(false);
  const latest = useOutcome(request);
  const outcome = latest?.request === request && !mistake ? latest : null;
  const error = mistake ?? (outcome && "error" in outcome ? outcome.error : null);

  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    setRequest(file ? { file, options: {} } : null);
    setFilesChosen(filesChosen + 1);
    setMistake(null);
  };
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    try {
      if (request) setRequest({ ...request, options: optionsIn(new FormData(event.currentTarget)) });
      setMistake(null);
    } catch (failure) {
      setMistake(explain(failure));
    }
  };
  return (
    <>
      <Card>
        <InputField
          type="file"
          label="Ratings"
          hint="CSV or xlsx: long or wide, as numbers or as the scale's words."
          accept=".csv,.tsv,.txt,.xlsx"
          className="block text-sm file:mr-3 file:rounded-md file:border file:border-slate-400/70 file:px-3 file:py-1.5 file:font-medium"
          onChange={({ target }) => choose(target)}
        />
        {error && <Notice tone="error">{error}</Notice>}
        {request && (
          <details open={open || error !== null} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
            <summary className="font-medium text-accent text-sm">Columns and settings</summary>
            <form key={filesChosen} onSubmit={submit}>
              <FileSettingsForm
                header={latest?.request.file === request.file ? latest.header : []}
                options={request.options}
              />
            </form>
          </details>
        )}
        {request && !outcome && !error && <progress aria-label="Analysing" className="block" />}
      </Card>
      {outcome && "results" in outcome && <FileResultsView results={outcome.results} />}
    </>
  );
}
