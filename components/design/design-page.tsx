"use client";

import type { ComponentProps, ReactNode } from "react";
import type { SentDraft } from "@/lib/protocol/sent-draft";
import { Editor } from "./editor";
import { SavedDraft } from "./saved-draft";

type DesignPageProps = Omit<ComponentProps<typeof Editor>, "saved"> & { sent: SentDraft };

export function DesignPage({ sent, ...rest }: DesignPageProps): ReactNode {
  return (
    <SavedDraft studyId={rest.studyId} sent={sent}>
      {(saved) => <Editor saved={saved} {...rest} />}
    </SavedDraft>
  );
}
