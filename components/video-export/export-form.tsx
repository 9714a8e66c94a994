"use client";

import { type ReactNode, useEffect, useState } from "react";
import { saveFile } from "@/components/charts/downloads";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { explain } from "@/lib/browser/explain";
import { FRAME_RATES, layOut, USUAL_SETTINGS, type VideoSettings, WIDTHS } from "./frames";

interface Progress {
  done: number;
  total: number;
  text: string;
}

export interface Export {
  settings: VideoSettings;
  signal: AbortSignal;
  report(progress: Progress): void;
}

export interface SavedFile {
  name: string;
  content: Blob;
  /** Such as "600 frames". */
  holds: string;
}

interface ExportFormProps {
  /** In each frame. With none, nothing is drawn, and there is no size or frame rate to choose. */
  pictures: number;
  submitLabel: string;
  /** Undefined while nothing can be made. */
  make: ((work: Export) => Promise<SavedFile>) | undefined;
  /** More settings. */
  children?: ReactNode;
}

const STARTING: Progress = { done: 0, total: 1, text: "Starting" };

const sizeOf = ({ size }: Blob): string => `${Math.max(0.1, size / 2 ** 20).toFixed(1)} MB`;

/** Asks for a size and a frame rate, and saves what `make` gives. Unmounting it cancels the work. */
export function ExportForm({ pictures, submitLabel, make, children }: ExportFormProps): ReactNode {
  const [settings, setSettings] = useState(USUAL_SETTINGS);
  const [running, setRunning] = useState<AbortController | null>(null);
  const [progress, setProgress] = useState(STARTING);
  const [outcome, setOutcome] = useState<{ saved?: SavedFile; failure?: string }>({});

  useEffect(() => {
    if (!running) return;
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal: running.signal });
    return () => running.abort();
  }, [running]);

  async function start(): Promise<void> {
    if (!make) return;
    const controller = new AbortController();
    const { signal } = controller;
    setRunning(controller);
    setProgress(STARTING);
    setOutcome({});
    try {
      const saved = await make({ settings, signal, report: (next) => signal.aborted || setProgress(next) });
      signal.throwIfAborted();
      saveFile(saved.name, saved.content);
      setOutcome({ saved });
    } catch (failure) {
      if (signal.aborted) return;
      setOutcome({ failure: explain(failure) });
    }
    setRunning(null);
  }

  const choice = (key: keyof VideoSettings, label: string, values: number[], textOf: (value: number) => string) => (
    <SelectField
      label={label}
      value={settings[key]}
      onChange={({ target }) => setSettings({ ...settings, [key]: Number(target.value) })}
    >
      {values.map((value) => (
        <option key={value} value={value}>
          {textOf(value)}
        </option>
      ))}
    </SelectField>
  );
  const describeSize = (wanted: number): string => {
    const { width, height } = layOut(pictures, wanted);
    return `${width} × ${height} px`;
  };
  const { saved, failure } = outcome;
  return (
    <div className="space-y-4">
      <fieldset disabled={running !== null} className="min-w-0 space-y-4 empty:hidden">
        {children}
        {pictures > 0 && (
          <div className="grid grid-cols-2 gap-3">
            {choice("width", "Size", WIDTHS, describeSize)}
            {choice("frameRate", "Frame rate", FRAME_RATES, (rate) => `${rate} a second`)}
          </div>
        )}
      </fieldset>
      {running && (
        <div className="space-y-1">
          <ProgressBar label="Saving" done={progress.done} total={progress.total} />
          <p className="text-muted text-xs tabular-nums">{progress.text}. Closing this dialog cancels it.</p>
        </div>
      )}
      {failure && <Notice tone="error">{failure}</Notice>}
      {saved && (
        <Notice tone="good">
          Made {saved.name}, with {saved.holds} in {sizeOf(saved.content)}.{" "}
          <button type="button" className="link" onClick={() => saveFile(saved.name, saved.content)}>
            Download it again
          </button>
        </Notice>
      )}
      <Button
        disabled={!make}
        variant={running ? "secondary" : "primary"}
        onClick={running ? () => setRunning(null) : start}
      >
        {running ? "Cancel" : submitLabel}
      </Button>
    </div>
  );
}
