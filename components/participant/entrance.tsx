import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { LinkVisit } from "@/lib/protocol/arrival";
import type { BlindProtocol } from "@/lib/protocol/blind";
import type { Prospect } from "@/lib/protocol/session-state";
import { DEFAULT_WORDS } from "@/lib/protocol/words";
import { Declined } from "./declined";
import { DeviceNotice, useShortfall, WindowAdvice } from "./device-needs";
import { IdForm } from "./id-form";
import { Markdown } from "./markdown";
import { Actions, NoConnection, Page, ReturnLink } from "./page";
import { shownTitle, useSay } from "./words";

interface EntranceProps {
  title: string;
  prospect: Prospect;
  arrival: LinkVisit;
  visit: ComponentProps<typeof Declined>["visit"];
  /** Consent was given to a text or a stage that had been replaced. */
  changed?: boolean;
  /** Settles once there is a session, or a new prospect. */
  join: (onDelay: () => void) => Promise<void>;
}

/** A study in another language gains no English sentence that its researcher never saw. */
function statesNeeds({ language, words }: BlindProtocol, needs: "deviceNeeds" | "videoNeeds"): boolean {
  return /^en(-|$)/.test(language) || words[needs] !== DEFAULT_WORDS[needs];
}

/** Information and consent, or why this person cannot take part. Nothing is stored before they consent. */
export function Entrance({ title, prospect, arrival, visit, changed, join }: EntranceProps): ReactNode {
  const say = useSay();
  const { landing, barrier, resumes } = prospect;
  const { protocol } = landing;
  const [step, setStep] = useState<"reading" | "giving-id" | "declined" | "joining" | "delayed">("reading");
  const shortfall = useShortfall(protocol.device);
  const lacksId = landing.needsId && arrival.id === null && !arrival.lab && !resumes;
  const watches = resumes === null || resumes === "unfinished";

  function consent(): void {
    setStep("joining");
    join(() => setStep("delayed")).then(() => setStep("reading"));
  }

  if (step === "declined") return <Declined visit={visit} arrival={arrival} onBack={() => setStep("reading")} />;
  if (barrier && step !== "giving-id") {
    const word = barrier === "not-invited" ? "notInvited" : barrier;
    return (
      <Page title={say(`${word}Title`)}>
        <p>{say(word)}</p>
        <Actions>
          <ReturnLink url={arrival.noConsentUrl} />
          {barrier === "full" && (
            <Button size="large" onClick={() => location.reload()}>
              {say("tryAgain")}
            </Button>
          )}
          {lacksId && (
            <Button size="large" onClick={() => setStep("giving-id")}>
              {say("alreadyBegun")}
            </Button>
          )}
        </Actions>
      </Page>
    );
  }
  if (watches && shortfall?.advice === "screenTooSmall" && step !== "giving-id") {
    return (
      <Page title={say("unsuitableTitle")}>
        <p>
          <WindowAdvice needs={protocol.device} />
        </p>
        <Actions>
          <ReturnLink url={arrival.unsuitableDeviceUrl} />
        </Actions>
      </Page>
    );
  }
  if (lacksId) return <IdForm idParameter={landing.idParameter} returnUrl={arrival.serviceHome} />;
  const needs = protocol.video ? "videoNeeds" : "deviceNeeds";
  const busy = step === "joining" || step === "delayed";
  return (
    // A new text starts at its top.
    <Page key={`${landing.version} ${landing.stage}`} title={shownTitle(title, protocol)}>
      {changed && <Notice tone="warning">{say("studyChanged")}</Notice>}
      {resumes && <Notice>{say("welcomeBack")}</Notice>}
      <p className="text-muted">
        {say("duration", { minutes: landing.minutes })}{" "}
        {statesNeeds(protocol, needs) && say(needs, { ...protocol.device, megabytes: protocol.video?.megabytes ?? 0 })}{" "}
        {protocol.drives && say("needsControls")}
      </p>
      {watches && <DeviceNotice protocol={protocol} returnUrl={arrival.unsuitableDeviceUrl} />}
      <Markdown text={protocol.pages.consent} />
      <p className="border-line border-t pt-4 font-medium">{say("consentQuestion")}</p>
      {step === "delayed" && <NoConnection />}
      <Actions>
        <Button variant="primary" size="large" disabled={busy} onClick={consent}>
          {say("consent")}
        </Button>
        <Button size="large" disabled={busy} onClick={() => setStep("declined")}>
          {say("noConsent")}
        </Button>
      </Actions>
    </Page>
  );
}
