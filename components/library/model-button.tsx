"use client";

import { type ReactNode, useState } from "react";
import { DialogButton } from "@/components/ui/action-button";
import { InputField } from "@/components/ui/field";
import { api } from "@/lib/browser/api";

export function ModelButton(): ReactNode {
  const [file, setFile] = useState<File>();
  return (
    <DialogButton
      label="Upload a model"
      title="Upload a model"
      submitLabel="Add to the library"
      onSubmit={async () => file && api("POST /uploads", { query: { kind: "model", name: file.name }, body: file })}
    >
      <p>
        Choose a file that <code>ghostlap train</code> wrote. A learned predictor or blender can then use it in place of
        its default model.
      </p>
      <InputField
        className="control file:mr-3 file:cursor-pointer file:font-medium file:text-accent"
        label="Model file"
        type="file"
        required
        onChange={({ target }) => setFile(target.files?.[0])}
      />
    </DialogButton>
  );
}
