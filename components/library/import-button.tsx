"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { api } from "@/lib/browser/api";
import { type Entry, FileForm } from "./file-form";

export function upload(file: Blob, { kind, name, settings }: Entry): Promise<unknown> {
  return api("POST /uploads", { query: { kind, name, settings: JSON.stringify(settings) }, body: file });
}

export function ImportButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File | null>(null);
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
          setFile(target.files?.[0] ?? null);
          // So that the same file, once mended, can be chosen again.
          target.value = "";
        }}
      />
      {file && (
        <Dialog wide title="Import a trace or log" onClose={() => setFile(null)}>
          <FileForm
            file={file}
            initial={{ name: file.name, kind: /\.json$/i.test(file.name) ? "recording" : undefined }}
            submitLabel="Add to the library"
            onSubmit={(entry) => upload(file, entry).then(() => setFile(null))}
          />
        </Dialog>
      )}
    </>
  );
}
