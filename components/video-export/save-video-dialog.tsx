"use client";

import { type ReactNode, useState } from "react";
import {
  type AnnotatedClip,
  ghostCars,
  type Layers,
  legendOf,
  overlayOf,
  solidCars,
} from "@/components/scene/research/layers";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField } from "@/components/ui/field";
import { ExportForm } from "./export-form";
import type { Picture } from "./painter";

export interface VideoSubject {
  /** What the viewer shows. */
  scene: AnnotatedClip;
  /** With fewer than two, there is no comparison. */
  sideBySide: (AnnotatedClip & { title: string })[];
  layers: Layers;
}

function pictureOf(annotated: AnnotatedClip & { title?: string }, layers: Layers | null, labelled: boolean): Picture {
  const { clip, title } = annotated;
  const solids = solidCars(annotated);
  const legend = legendOf([...solids, ...(layers?.ghosts ? ghostCars(annotated) : [])]);
  // A lone replica's car bears the title already.
  const heading = title && !legend.some(({ label }) => label === title) ? [{ label: title }] : [];
  return {
    clip,
    colours: solids.map(({ colour }) => colour),
    overlay: layers ? overlayOf(annotated, layers) : undefined,
    captions: labelled ? [...heading, ...legend] : [],
  };
}

export function SaveVideoDialog({ subject, onClose }: { subject: VideoSubject; onClose: () => void }): ReactNode {
  const { scene, sideBySide, layers } = subject;
  const isComparison = sideBySide.length > 1;
  const [wanted, setWanted] = useState({ apart: isComparison, marks: isComparison, labels: isComparison });
  const shown = wanted.apart ? sideBySide : [scene];
  const option = (key: keyof typeof wanted, label: string, hint: string): ReactNode => (
    <CheckboxField
      label={label}
      hint={hint}
      checked={wanted[key]}
      onChange={({ target }) => setWanted({ ...wanted, [key]: target.checked })}
    />
  );
  return (
    <Dialog title="Save as video" onClose={onClose}>
      <p className="text-muted text-sm">It is drawn frame by frame, so a slow computer takes longer but drops none.</p>
      <ExportForm
        pictures={shown.length}
        submitLabel="Save the video"
        make={async (work) => {
          const pictures = shown.map((each) => pictureOf(each, wanted.marks ? layers : null, wanted.labels));
          return (await import("./record")).videoFile(pictures, work);
        }}
      >
        {isComparison &&
          option("apart", "Side by side", `Each of the ${sideBySide.length} replicas has its own picture.`)}
        {option("marks", "Ghosts and marks", "Those that are ticked under the scene. Participants see none of them.")}
        {option("labels", "Labels", "The cars' names, at the top of the picture.")}
      </ExportForm>
    </Dialog>
  );
}
