"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { api } from "@/lib/browser/api";
import { InputError } from "@/lib/input-error";
import { megabytes, UPLOAD_LIMIT_BYTES } from "@/lib/limits";
import { type Entry, FileForm } from "./file-form";

export function upload(file: Blob, { kind, name, settings }: Entry): Promise<unknown> {
  return api("POST /uploads", { query: { kind, name, settings: JSON.stringify(settings) }, body: file });
}

/** A browser refuses to read a file that has changed since it was chosen, so what is previewed and stored is a copy. */
async function copyOf(file: File): Promise<File> {
  if (file.size > UPLOAD_LIMIT_BYTES) {
    throw new InputError(
      `${file.name} is over the limit of ${megabytes(UPLOAD_LIMIT_BYTES)} for an upload: keep only the laps or columns that you need.`,
    );
  }
  return new File([await file.arrayBuffer()], file.name);
}

export function ImportButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  const [file, setFile] = useState<File | null>(null);
  const { run, error } = useAction();
  const choose = (chosen: File): void => {
    setIsOpen(true);
    run(async () => setFile(await copyOf(chosen)));
  };
  const close = (): void => {
    setIsOpen(false);
    setFile(null);
  };
  return (
    <>
      <Button variant="primary" onClick={() => input.current?.click()}>
        Import a trace or log
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) choose(target.files[0]);
          // So that the same file, once mended, can be chosen again.
          target.value = "";
        }}
      />
      {isOpen && (
        <Dialog wide title="Import a trace or log" onClose={close}>
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-sm">
            <Button size="small" onClick={() => input.current?.click()}>
              Choose a file again
            </Button>
            A file of the same name keeps your choices.
          </div>
          {error && <Notice tone="error">{error}</Notice>}
          {file && (
            <FileForm
              key={file.name}
              file={file}
              initial={{ name: file.name, kind: /\.json$/i.test(file.name) ? "recording" : undefined }}
              submitLabel="Add to the library"
              onSubmit={(entry) => upload(file, entry).then(close)}
            />
          )}
        </Dialog>
      )}
    </>
  );
}
