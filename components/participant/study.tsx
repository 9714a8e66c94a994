"use client";

import { type ReactNode, useEffect, useState } from "react";
import { ApiError } from "@/lib/browser/api";
import { isWaiting, type Outbox, openOutbox } from "@/lib/browser/outbox";
import type { BrowserSession } from "@/lib/browser/session";
import { Visit } from "@/lib/browser/visit";
import type { LinkVisit } from "@/lib/protocol/arrival";
import { LANGUAGE_PARAMETERS } from "@/lib/protocol/languages/tags";
import type { Landing, Prospect } from "@/lib/protocol/session-state";
import { RefusedAnswers, UnsentCount } from "./delivery";
import { Entrance } from "./entrance";
import { ScreenFrame } from "./frame";
import { LanguageChoice } from "./language-choice";
import { NoticesContext, ReturnLink } from "./page";
import { FaultPage, Waiting } from "./plain-pages";
import { SessionScreens } from "./session-screens";

interface Opened {
  outbox: Outbox;
  arrival: LinkVisit;
  visit: Visit;
  at: { session: BrowserSession } | { prospect: Prospect; changed?: boolean };
}

/** Refusals of a join after which the entrance has something new to say. */
const OUTDATED = ["closed", "full", "not-invited", "study-changed"];

async function enter(visit: Visit, shown: Landing, onDelay: () => void): Promise<Opened["at"]> {
  try {
    return { session: await visit.join(shown, onDelay) };
  } catch (error) {
    if (!(error instanceof ApiError && OUTDATED.includes(error.code))) throw error;
    return { prospect: await visit.look(onDelay), changed: error.code === "study-changed" };
  }
}

/** A study's link: resumes this person's session, or else asks for consent. */
export function StudyScreens({ landing, arrival }: { landing: Landing; arrival: LinkVisit }): ReactNode {
  const [opened, setOpened] = useState<Opened | "opening" | "delayed" | "fault">("opening");

  useEffect(() => {
    async function open(): Promise<Opened> {
      const outbox = await openOutbox();
      const visit = new Visit(landing, arrival, outbox);
      const onDelay = (): void => setOpened("delayed");
      const session = await visit.resume(onDelay);
      return { outbox, arrival, visit, at: session ? { session } : { prospect: await visit.look(onDelay) } };
    }
    open().then(setOpened, () => setOpened("fault"));
  }, [landing, arrival]);

  if (typeof opened === "string") {
    return (
      <ScreenFrame {...landing}>
        {opened === "fault" ? (
          <FaultPage>
            <ReturnLink url={arrival.noConsentUrl} primary={false} />
          </FaultPage>
        ) : (
          <Waiting delayed={opened === "delayed"} />
        )}
        <noscript className="absolute inset-0 bg-paper p-8 text-center">
          {landing.protocol.words.needsJavaScript}
        </noscript>
      </ScreenFrame>
    );
  }

  const { outbox, visit, at } = opened;

  const join = (shown: Landing, onDelay: () => void): Promise<void> =>
    enter(visit, shown, onDelay).then(
      (next) => setOpened({ ...opened, at: next }),
      () => setOpened("fault"),
    );

  function rejoin(): void {
    setOpened("opening");
    join(landing, () => setOpened("delayed"));
  }

  function handOver(): void {
    visit.forget();
    // The last person's id and invitation leave the link with them.
    const kept = new URLSearchParams(arrival.lab ? "lab=1" : "");
    const proposed = new URLSearchParams(location.search).get(LANGUAGE_PARAMETERS.proposed);
    if (proposed) kept.set(LANGUAGE_PARAMETERS.proposed, proposed);
    history.replaceState(null, "", `${location.pathname}?${kept}`.replace(/\?$/, ""));
    // A fresh page has the study's latest consent text, but may not load while answers cannot get through.
    if (navigator.onLine && !outbox.current().some(isWaiting)) {
      location.reload();
      return;
    }
    const next = { ...arrival, id: null, join: {} };
    const barrier = landing.invitationOnly ? "not-invited" : null;
    const prospect: Prospect = { landing, barrier, resumes: null, stored: "nothing" };
    setOpened({ outbox, arrival: next, visit: new Visit(landing, next, outbox), at: { prospect } });
  }

  if ("session" in at) {
    return (
      <SessionScreens
        title={landing.title}
        session={at.session}
        arrival={opened.arrival}
        studyStage={landing.stage}
        onHandOver={handOver}
        onPlaceless={rejoin}
      />
    );
  }
  const shown = { ...at.prospect.landing, title: landing.title };
  const notices = (
    <>
      <LanguageChoice {...shown} />
      {arrival.lab && <RefusedAnswers outbox={outbox} />}
    </>
  );
  return (
    <ScreenFrame {...shown} tools={<UnsentCount outbox={outbox} />}>
      <NoticesContext value={notices}>
        <Entrance
          {...at}
          title={shown.title}
          arrival={opened.arrival}
          visit={visit}
          join={(onDelay) => join(shown, onDelay)}
        />
      </NoticesContext>
    </ScreenFrame>
  );
}
