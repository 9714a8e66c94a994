"use client";

import { type ReactNode, useEffect, useState } from "react";
import { CentredPage } from "@/components/ui/centred-page";
import { Badge } from "@/components/ui/notice";
import type { AnswerOf } from "@/lib/api/calls";
import { api } from "@/lib/browser/api";
import { type BrowserSession, previewSession } from "@/lib/browser/session";
import type { LinkVisit } from "@/lib/protocol/arrival";
import { Entrance } from "./entrance";
import { ScreenFrame } from "./frame";
import { LanguageChoice } from "./language-choice";
import { NoticesContext } from "./page";
import { SessionScreens } from "./session-screens";

const NOBODY: LinkVisit = {
  id: null,
  lab: false,
  join: {},
  noConsentUrl: null,
  unsuitableDeviceUrl: null,
  serviceHome: null,
};
const NO_VISIT = { stored: async () => "nothing" as const, withdraw: async () => "preview" };

const BADGE = (
  <span lang="en">
    <Badge tone="warning">Preview: nothing is stored</Badge>
  </span>
);

/** The draft as the participant in this place of the design would meet it. */
export function Preview({
  studyId,
  place,
  language,
}: {
  studyId: string;
  place: number;
  language?: string;
}): ReactNode {
  const [draft, setDraft] = useState<AnswerOf<"GET /studies/{id}/preview"> | Error>();
  const [session, setSession] = useState<BrowserSession | null>(null);

  useEffect(() => {
    api("GET /studies/{id}/preview", { params: { id: studyId }, query: { place, language } }).then(setDraft, setDraft);
  }, [studyId, place, language]);

  if (!draft) return <CentredPage title="Preparing the preview…" />;
  if (draft instanceof Error) return <CentredPage title="The preview failed" description={draft.message} />;
  const { landing } = draft;
  if (session) {
    return (
      <SessionScreens
        title={landing.title}
        session={session}
        arrival={NOBODY}
        previewBadge={BADGE}
        onHandOver={() => setSession(null)}
      />
    );
  }
  return (
    <ScreenFrame {...landing} badge={BADGE}>
      <NoticesContext value={<LanguageChoice {...landing} />}>
        <Entrance
          title={landing.title}
          prospect={{ landing, barrier: null, resumes: null, stored: "nothing" }}
          arrival={NOBODY}
          visit={NO_VISIT}
          join={async () => setSession(previewSession(draft.session, studyId, place))}
        />
      </NoticesContext>
    </ScreenFrame>
  );
}
