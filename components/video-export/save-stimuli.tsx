"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import type { ClipListing } from "@/lib/results/clip-listing";
import { ExportForm } from "./export-form";

interface SaveStimuliProps {
  studyId: string;
  slug: string;
  versions: number[];
  current: number;
}

function describeWork({ clips }: ClipListing): string {
  const drawing = "frame by frame, which can take longer than watching them all.";
  if (!clips.some(({ video }) => video)) return `This browser draws them ${drawing}`;
  const others = clips.some(({ video }) => !video) ? ` This browser draws the others ${drawing}` : "";
  return `Uploaded videos go in as they are stored.${others}`;
}

function StimuliForm({ studyId, slug, versions, current }: SaveStimuliProps): ReactNode {
  const [version, setVersion] = useState(current);
  const [{ listing, failure }, setLoaded] = useState<{ listing?: ClipListing; failure?: string }>({});
  useEffect(() => {
    const wanted = new AbortController();
    const { signal } = wanted;
    setLoaded({});
    api("GET /studies/{id}/clips", { params: { id: studyId }, query: { version }, signal }).then(
      (answer) => setLoaded({ listing: answer }),
      (cause) => signal.aborted || setLoaded({ failure: explain(cause) }),
    );
    return () => wanted.abort();
  }, [studyId, version]);

  return (
    <>
      <p className="text-muted text-sm">
        One zip holds a video of each clip of version {version}, and a table of their conditions.{" "}
        {listing && describeWork(listing)}
      </p>
      {failure && <Notice tone="error">{failure}</Notice>}
      <ExportForm
        pictures={listing?.clips.some(({ video }) => !video) ? 1 : 0}
        submitLabel="Save the zip"
        make={listing && (async (work) => (await import("./stimuli-zip")).stimuliZip({ studyId, slug, listing }, work))}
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
    </>
  );
}

export function SaveStimuli(props: SaveStimuliProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>Save the stimuli as videos</Button>
      {isOpen && (
        <Dialog title="Save the stimuli as videos" onClose={() => setIsOpen(false)}>
          <StimuliForm {...props} />
        </Dialog>
      )}
    </>
  );
}
