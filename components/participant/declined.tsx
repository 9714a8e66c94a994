import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import type { Visit } from "@/lib/browser/visit";
import type { LinkVisit } from "@/lib/protocol/arrival";
import type { Prospect } from "@/lib/protocol/session-state";
import { Actions, NoConnection, Page, ReturnLink } from "./page";
import { FaultPage } from "./plain-pages";
import { WithdrawalText } from "./withdrawal";
import { useSay } from "./words";

interface DeclinedProps {
  visit: Pick<Visit, "stored" | "withdraw">;
  arrival: LinkVisit;
  onBack: () => void;
}

const SAYINGS = { nothing: "declined", answers: "declinedEarlier", withdrawn: "declinedWithdrawn" } as const;

type Step = Prospect["stored"] | "asking" | "confirming" | "withdrawing" | "fault" | { participant: string };

/** Asks the server what it holds of this person, and says only that. */
export function Declined({ visit, arrival, onBack }: DeclinedProps): ReactNode {
  const say = useSay();
  const [step, setStep] = useState<Step>("asking");
  const [delayed, setDelayed] = useState(false);
  const hasId = arrival.id !== null;
  const wayBack = <ReturnLink url={arrival.noConsentUrl} />;

  useEffect(() => {
    visit.stored(() => setDelayed(true)).then(setStep, () => setStep("fault"));
  }, [visit]);

  function withdraw(): void {
    setStep("withdrawing");
    setDelayed(false);
    visit
      .withdraw(() => setDelayed(true))
      .then(
        (participant) => setStep({ participant }),
        () => setStep("fault"),
      );
  }

  if (step === "fault") return <FaultPage>{<ReturnLink url={arrival.noConsentUrl} primary={false} />}</FaultPage>;
  if (typeof step === "object") {
    return (
      <Page title={say("withdrawnTitle")}>
        <WithdrawalText hasId={hasId} participant={step.participant} />
        <Actions>{wayBack}</Actions>
      </Page>
    );
  }
  if (step === "withdrawing") {
    return (
      <Page title={say("pleaseWait")}>
        <p>{say("withdrawing")}</p>
        {delayed && <NoConnection />}
      </Page>
    );
  }
  if (step === "confirming") {
    return (
      <Page title={say("withdrawTitle")}>
        <WithdrawalText hasId={hasId} />
        <Actions>
          <Button size="large" onClick={() => setStep("answers")}>
            {say("cancel")}
          </Button>
          <Button variant="danger" size="large" onClick={withdraw}>
            {say("confirmWithdraw")}
          </Button>
        </Actions>
      </Page>
    );
  }
  return (
    <Page title={say("declinedTitle")}>
      <p>{say(step === "asking" ? "pleaseWait" : SAYINGS[step])}</p>
      {step === "withdrawn" && hasId && <p>{say("idKept")}</p>}
      {step === "asking" && delayed && <NoConnection />}
      <Actions>
        {wayBack}
        <Button size="large" onClick={onBack}>
          {say("backToConsent")}
        </Button>
        {step === "answers" && (
          <Button size="large" onClick={() => setStep("confirming")}>
            {say("withdraw")}
          </Button>
        )}
      </Actions>
    </Page>
  );
}
