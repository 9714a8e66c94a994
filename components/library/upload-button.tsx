"use client";

import { type ReactNode, useState } from "react";
import { DialogButton } from "@/components/ui/action-button";
import { InputField } from "@/components/ui/field";
import { api } from "@/lib/browser/api";

const KINDS = {
  model: {
    field: "Model file",
    advice: (
      <>
        Choose a file that <code>ghostlap train</code> wrote. A learned predictor or blender can then use it in place of
        its default model.
      </>
    ),
  },
  network: {
    field: "Network file",
    advice: (
      <>
        Choose what <code>ping</code> printed, or a table with <code>time</code> and either <code>delay_ms</code> or{" "}
        <code>rtt_ms</code>, where an empty delay is a loss. A recipe replays it under Network → More.
      </>
    ),
  },
};

/** For a file that has no settings. */
export function UploadButton({ kind }: { kind: keyof typeof KINDS }): ReactNode {
  const [file, setFile] = useState<File>();
  return (
    <DialogButton
      label={`Upload a ${kind}`}
      title={`Upload a ${kind}`}
      submitLabel="Add to the library"
      onSubmit={async () => file && api("POST /uploads", { query: { kind, name: file.name }, body: file })}
    >
      <p>{KINDS[kind].advice}</p>
      <InputField
        className="control file:mr-3 file:cursor-pointer file:font-medium file:text-accent"
        label={KINDS[kind].field}
        type="file"
        required
        onChange={({ target }) => setFile(target.files?.[0])}
      />
    </DialogButton>
  );
}
