"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { VideoUploader, WithCommand } from "@/components/video/video-uploader";
import { StoredVideo } from "@/components/video/video-viewer";
import type { Upload } from "@/lib/replication/traces/library/uploads";

export function UploadVideosButton(): ReactNode {
  const router = useRouter();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>Upload videos</Button>
      {isOpen && (
        <Dialog title="Upload videos" onClose={() => setIsOpen(false)}>
          <VideoUploader onUploaded={() => router.refresh()} />
          <p className="text-muted text-sm">
            To have them rated, open a study's Design page, and choose “Add videos” under Conditions.
          </p>
        </Dialog>
      )}
    </>
  );
}

export function WatchVideoButton({ upload: { name, asset, video, notes = [] } }: { upload: Upload }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button size="small" onClick={() => setIsOpen(true)}>
        Watch
      </Button>
      {isOpen && (
        <Dialog wide title={name} onClose={() => setIsOpen(false)}>
          <StoredVideo file={{ asset, ...video }} />
          {notes.length > 0 && (
            <Notice tone="neutral">
              <WithCommand text={notes.join(" ")} />
            </Notice>
          )}
        </Dialog>
      )}
    </>
  );
}
