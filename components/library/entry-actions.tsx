"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { InputField } from "@/components/ui/field";
import { workbenchHref } from "@/components/workbench/address";
import { api, apiBlob, apiUrl } from "@/lib/browser/api";
import { VIDEO_CODECS } from "@/lib/clip/video";
import type { DriveFileKind, DriveSummary } from "@/lib/replication/traces/library/describe";
import { startingRecipe } from "@/lib/replication/traces/library/starting-recipe";
import type { Upload } from "@/lib/replication/traces/library/uploads";
import { FileForm } from "./file-form";
import { WatchVideoButton } from "./video-buttons";

const QUIET = { variant: "quiet", size: "small" } as const;

function DriveActions({ upload, summary }: { upload: Upload; summary: DriveSummary }): ReactNode {
  const { id, name, asset, settings } = upload;
  const kind = upload.kind as DriveFileKind;
  const [file, setFile] = useState<Blob | null>(null);
  const recipe = startingRecipe(kind, { asset, ...settings }, summary);
  const href = workbenchHref({
    replicas: [{ recipe }],
    view: { camera: { kind: "chase" } },
  });
  return (
    <>
      <Link href={href} prefetch={false} className={buttonClass({ size: "small" })}>
        Open in the workbench
      </Link>
      <ActionButton
        {...QUIET}
        action={async () => setFile(await apiBlob("GET /assets/{hash}", { params: { hash: asset } }))}
      >
        Edit
      </ActionButton>
      {file && (
        <Dialog wide title="Edit the entry" onClose={() => setFile(null)}>
          <p className="text-muted text-sm">Recipes that already use this file keep their own settings.</p>
          <FileForm
            file={file}
            // An entry is corrected only if it says so, and opening it must not change that.
            initial={{ kind, name, settings: kind === "recording" ? settings : { corrections: false, ...settings } }}
            submitLabel="Save"
            onSubmit={({ name, settings }) =>
              api("PATCH /uploads/{id}", { params: { id }, body: { name, settings } }).then(() => setFile(null))
            }
          />
        </Dialog>
      )}
    </>
  );
}

function fileNameOf({ kind, name, video }: Upload): string {
  if (video) return `${name.replace(/\.\w+$/, "")}.${VIDEO_CODECS[video.codec].mediaType.replace("video/", "")}`;
  return kind === "recording" ? `${name}.json` : name;
}

export function EntryActions({ upload }: { upload: Upload }): ReactNode {
  const { id, name, asset, summary } = upload;
  return (
    <div className="flex flex-wrap md:justify-end md:gap-1 lg:flex-nowrap max-md:[&>:is(a,button)]:px-1.5">
      {upload.video && <WatchVideoButton upload={upload} />}
      {summary ? (
        <DriveActions upload={upload} summary={summary} />
      ) : (
        <DialogButton
          {...QUIET}
          label="Rename"
          title="Rename the entry"
          submitLabel="Save"
          onSubmit={({ name }) => api("PATCH /uploads/{id}", { params: { id }, body: { name } })}
        >
          <InputField label="Name" name="name" required maxLength={200} defaultValue={name} />
        </DialogButton>
      )}
      <a
        href={apiUrl("GET /assets/{hash}", {
          params: { hash: asset },
          query: { name: fileNameOf(upload) },
        })}
        className={buttonClass(QUIET)}
      >
        Download
      </a>
      <DialogButton
        {...QUIET}
        label="Remove"
        title="Remove from the library"
        submitLabel="Remove"
        onSubmit={() => api("DELETE /uploads/{id}", { params: { id } })}
      >
        <p className="wrap-anywhere">
          “{name}” will leave the list. Its file stays on the server, so recipes and studies that use it still work.
        </p>
      </DialogButton>
    </div>
  );
}
