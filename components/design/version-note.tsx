import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { PoolingNote } from "./analysis-note";

export interface Versions {
  count: number;
  /** The one that new participants get, if the study is open. */
  open: number | null;
  /** The one that the saved design is, if it has been opened. */
  saved: number | null;
}

export function VersionNote(props: Parameters<typeof SavedVersion>[0]): ReactNode {
  return (
    <>
      <SavedVersion {...props} />
      <PoolingNote />
    </>
  );
}

function SavedVersion({
  studyId,
  versions,
  unsaved,
}: {
  studyId: string;
  versions: Versions;
  unsaved: boolean;
}): ReactNode {
  const { count, open, saved } = versions;
  const overview = (
    <Link href={`/admin/studies/${studyId}`} prefetch={false} className="link">
      Overview
    </Link>
  );
  if (count === 0) return <Notice tone="neutral">A draft. When it is ready, open it on the {overview} page.</Notice>;
  const keeping = "Sessions that have begun keep their own version.";
  if (!unsaved && saved !== null && (open ?? saved) === saved) {
    return (
      <Notice tone="neutral">
        This is version {saved}
        {open !== null && ", which participants get now"}. An edit leads to a new version. {keeping}
      </Notice>
    );
  }
  const next = unsaved || saved === null ? `a new version, number ${count + 1}` : `version ${saved}`;
  return (
    <Notice>
      {unsaved ? "Saving makes" : "The saved design is"} {next}. Participants get it only once the study is opened
      again, on the {overview} page
      {open !== null && `; until then they get version ${open}`}. {keeping}
    </Notice>
  );
}
