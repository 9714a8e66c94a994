"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/field";
import { ExportForm } from "./export-form";

interface SaveStimuliProps {
  studyId: string;
  slug: string;
  versions: number[];
  current: number;
}

export function SaveStimuli({ studyId, slug, versions, current }: SaveStimuliProps): ReactNode {
  // Null while the dialog is shut.
  const [version, setVersion] = useState<number | null>(null);
  return (
    <>
      <Button onClick={() => setVersion(current)}>Save the stimuli as videos</Button>
      {version !== null && (
        <Dialog title="Save the stimuli as videos" onClose={() => setVersion(null)}>
          <p className="text-muted text-sm">
            One zip holds a video of each clip of version {version}, and a table of their conditions. This browser draws
            them frame by frame, which can take longer than watching them all.
          </p>
          <ExportForm
            pictures={1}
            submitLabel="Save the zip"
            make={async (work) => (await import("./stimuli-zip")).stimuliZip({ studyId, slug, version }, work)}
          >
            {versions.length > 1 && (
              <SelectField label="Version" value={version} onChange={({ target }) => setVersion(Number(target.value))}>
                {versions.map((number) => (
                  <option key={number} value={number}>
                    {number === current ? `${number} (current)` : number}
                  </option>
                ))}
              </SelectField>
            )}
          </ExportForm>
        </Dialog>
      )}
    </>
  );
}
