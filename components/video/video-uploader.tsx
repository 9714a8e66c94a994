"use client";

import { type DragEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { counted, listSome } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { api } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import { convertCommand } from "@/lib/clip/video";
import { InputError } from "@/lib/input-error";
import { CLIP_LIMIT_SECONDS, megabytes, VIDEO_LIMIT_BYTES } from "@/lib/limits";
import type { Upload } from "@/lib/replication/traces/library/uploads";
import { chosenFiles, droppedFiles, type NamedFile } from "./dropped-files";

// Some of these are sure to be refused, and then with the command that converts them.
const VIDEO_NAME = /\.(mp4|m4v|mov|webm|mkv|avi|wmv|flv|mpe?g)$/i;
const LOG_NAME = /\.(csv|tsv|xlsx)$/i;
const LONGEST_NAME = 200;
/** What fits in the limit at 12 Mbit/s. */
const SECONDS_AT_12M = 160;

/** A video and its log have the same. */
export const stemOf = (path: string): string => path.replace(/\.\w+$/, "").toLowerCase();

async function send({ path, file }: NamedFile, signal: AbortSignal): Promise<Upload> {
  const kind = VIDEO_NAME.test(path) ? "video" : "log";
  if (kind === "video" && file.size > VIDEO_LIMIT_BYTES) {
    const command = convertCommand(path, ["-maxrate", "12M", "-bufsize", "24M"]);
    throw new InputError(
      `${path} is over the limit of ${megabytes(VIDEO_LIMIT_BYTES)}. This brings up to ${SECONDS_AT_12M} s within it: ${command}`,
    );
  }
  return api("POST /uploads", { query: { kind, name: path.slice(-LONGEST_NAME) }, body: file, signal });
}

/** Sets apart the command at a message's end, which one click then selects. */
export function WithCommand({ text }: { text: string }): ReactNode {
  const at = text.lastIndexOf(": ffmpeg -i ");
  if (at < 0) return text;
  return (
    <>
      {text.slice(0, at + 2)}
      <code className="mt-1 block select-all break-all rounded bg-white/70 px-2 py-1 text-ink text-xs">
        {text.slice(at + 2)}
      </code>
    </>
  );
}

interface VideoUploaderProps {
  onUploaded: (upload: Upload) => void;
  onBusy?: (isBusy: boolean) => void;
  /** More buttons. */
  children?: ReactNode;
}

/** Adds videos to the library one at a time, with any log that has a video's name. Leaving stops it. */
export function VideoUploader({ onUploaded, onBusy, children }: VideoUploaderProps): ReactNode {
  const [filesInput, folderInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const [progress, setProgress] = useState<{ done: number; total: number; path: string } | null>(null);
  const [outcome, setOutcome] = useState({ added: [] as Upload[], refusals: [] as string[] });
  const [isOver, setIsOver] = useState(false);
  const sending = useRef<AbortController>(null);
  useEffect(() => () => sending.current?.abort(), []);

  async function sendAll(files: readonly NamedFile[]): Promise<void> {
    const videos = new Set(files.flatMap(({ path }) => (VIDEO_NAME.test(path) ? stemOf(path) : [])));
    const wanted = files.filter(
      ({ path }) => VIDEO_NAME.test(path) || (LOG_NAME.test(path) && videos.has(stemOf(path))),
    );
    setOutcome({ added: [], refusals: wanted.length === 0 ? ["There is no MP4 or WebM file among those."] : [] });
    sending.current = new AbortController();
    const { signal } = sending.current;
    onBusy?.(true);
    for (const [done, each] of wanted.entries()) {
      setProgress({ done, total: wanted.length, path: each.path });
      try {
        const upload = await send(each, signal);
        setOutcome((now) => ({ ...now, added: [...now.added, upload] }));
        onUploaded(upload);
      } catch (failure) {
        if (signal.aborted) break;
        const cause = explain(failure);
        const refusal = cause.includes(each.path) ? cause : `${each.path}: ${cause}`;
        setOutcome((now) => ({ ...now, refusals: [...now.refusals, refusal] }));
      }
    }
    setProgress(null);
    onBusy?.(false);
  }

  const choose = (input: HTMLInputElement): void => {
    sendAll(chosenFiles(input.files));
    // So that the same files, once mended, can be chosen again.
    input.value = "";
  };
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setIsOver(event.type === "dragover");
  };
  const drop = (event: DragEvent): void => {
    hover(event);
    const fail = (failure: unknown) => setOutcome({ added: [], refusals: [explain(failure)] });
    if (!progress) droppedFiles(event.dataTransfer).then(sendAll, fail);
  };
  const { added, refusals } = outcome;
  const noted = added.flatMap(({ name, notes = [] }) => notes.map((note) => ({ name, note })));
  const counts = [...groupBy(added, ({ kind }) => kind)].map(([kind, { length }]) => counted(length, kind));
  return (
    <div className="space-y-3">
      <fieldset
        aria-label="Drop a folder or files here"
        onDragOver={hover}
        onDragLeave={hover}
        onDrop={drop}
        className={`min-w-0 space-y-3 rounded-md border-2 border-dashed p-4 text-center text-sm ${isOver ? "border-accent bg-accent-soft" : "border-line"}`}
      >
        {progress ? (
          <>
            <p role="status" className="wrap-anywhere">
              Sending and checking {progress.path} ({progress.done + 1} of {progress.total})
            </p>
            <ProgressBar label="Files sent" {...progress} />
            <Button size="small" onClick={() => sending.current?.abort()}>
              Stop
            </Button>
          </>
        ) : (
          <>
            <p className="font-medium">Drop a folder or files here</p>
            <div className="flex flex-wrap justify-center gap-2">
              <Button onClick={() => folderInput.current?.click()}>Choose a folder</Button>
              <Button onClick={() => filesInput.current?.click()}>Choose files</Button>
              {children}
            </div>
            <p className="text-muted text-xs">
              MP4 (H.264) or WebM (VP8 or VP9), each of up to {megabytes(VIDEO_LIMIT_BYTES)} and {CLIP_LIMIT_SECONDS} s.
              A log that has a video's name comes with it.
            </p>
          </>
        )}
        <input ref={filesInput} type="file" multiple hidden onChange={({ target }) => choose(target)} />
        <input
          ref={folderInput}
          type="file"
          hidden
          {...{ webkitdirectory: "" }}
          onChange={({ target }) => choose(target)}
        />
      </fieldset>
      {[...new Set(refusals)].map((refusal) => (
        <Notice key={refusal} tone="error">
          <WithCommand text={refusal} />
        </Notice>
      ))}
      {!progress && added.length > 0 && (
        <Notice tone="good">
          <p>In the library now: {counts.join(" and ")}.</p>
          {[...groupBy(noted, ({ note }) => note)].map(([note, alike]) => (
            <p key={note}>
              {listSome(
                alike.map(({ name }) => name),
                2,
              )}
              : <WithCommand text={note} />
            </p>
          ))}
        </Notice>
      )}
    </div>
  );
}
