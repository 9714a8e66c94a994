import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { forgetScreenEntry } from "@/lib/browser/screen-entry";
import { type BrowserSession, forgetSession, PATHS, remainingOf } from "@/lib/browser/session";
import type { LinkVisit } from "@/lib/protocol/arrival";
import type { Stage } from "@/lib/protocol/stage";
import { ClearanceScreens, ScreenedOut } from "./clearance";
import { RefusedAnswers, UnsentCount, useSupersededNotice } from "./delivery";
import { Ending, Erased } from "./ending";
import { ScreenFrame } from "./frame";
import { useCurrent } from "./hooks";
import { Actions, NoticesContext } from "./page";
import { Waiting } from "./plain-pages";
import { Questionnaire } from "./questionnaire";
import { useReturnToPage } from "./use-return-to-page";
import { WatchingScreens } from "./watching";
import { WithdrawalText } from "./withdrawal";
import { sayingOf } from "./words";

interface SessionScreensProps {
  title: string;
  session: BrowserSession;
  arrival: LinkVisit;
  /** Marks a preview, in which a researcher can skip trials. */
  previewBadge?: ReactNode;
  /** The stage that a newcomer would join. */
  studyStage?: Stage;
  onHandOver: () => void;
  /** The session's place has gone to someone else, and it must join again. */
  onPlaceless?: () => void;
}

/** Everything after consent. Which screen shows follows from what the server and the outbox already hold. */
export function SessionScreens(props: SessionScreensProps): ReactNode {
  const { title, session, arrival, previewBadge, studyStage, onHandOver, onPlaceless } = props;
  const { state, outbox, send } = session;
  const { protocol, participant, stage } = state;
  const say = sayingOf(protocol.words);
  const deliveries = useCurrent(outbox).filter(({ letter }) => letter.participant === participant);
  const remaining = remainingOf(state, deliveries);
  const superseded = useSupersededNotice(deliveries, { text: say("answeredElsewhere"), close: say("close") });
  const [asking, setAsking] = useState<"withdraw" | "handOver" | null>(null);
  const [trial] = remaining.trials;
  const standing = useCurrent(session.standing);
  const erased = standing === "erased";
  const withdrawn = remaining.withdrawn || standing === "withdrawn";
  const hasLeft = erased || withdrawn;
  const { due, triesUsed, screenedOut } = useCurrent(session.clearance);
  // A withdrawal keeps it too, since it may earn a payment. A lab's browser stays on the study.
  const noConsentUrl = (!arrival.lab && screenedOut?.returnUrl) || arrival.noConsentUrl;
  const isOver = hasLeft || screenedOut !== null || (!trial && !remaining.after);
  // Whoever pilots a study takes it more than once.
  const offersHandOver = arrival.lab || ((stage !== "live" || studyStage !== "live") && arrival.id === null);
  // A session keeps its version, so someone who edits a pilot must be able to leave theirs halfway.
  const mayLeaveHalfway = arrival.lab || (offersHandOver && stage !== "live" && !previewBadge);

  useEffect(() => {
    if (isOver) forgetScreenEntry(session);
  }, [isOver, session]);

  useEffect(() => {
    if (hasLeft) forgetSession(participant);
  }, [hasLeft, participant]);
  const rejoin = useEffectEvent(() => onPlaceless?.());
  useEffect(() => {
    if (standing === "placeless" && !withdrawn) rejoin();
  }, [standing, withdrawn]);
  useReturnToPage(session.checkStanding);

  function confirm(): void {
    forgetScreenEntry(session);
    if (asking === "withdraw") send(PATHS.withdraw);
    else onHandOver();
    setAsking(null);
  }

  function screen(): ReactNode {
    const handOver = offersHandOver && (
      <Button variant={arrival.lab ? "primary" : "secondary"} size="large" onClick={onHandOver}>
        {say("nextParticipant")}
      </Button>
    );
    if (erased) return <Erased arrival={arrival}>{handOver}</Erased>;
    if (standing === "placeless" && !withdrawn) return <Waiting delayed={false} />;
    if (screenedOut && !withdrawn)
      return (
        <ScreenedOut at={screenedOut.at} participant={participant} returnUrl={noConsentUrl}>
          {handOver}
        </ScreenedOut>
      );
    if (isOver)
      return (
        <Ending {...{ session, deliveries, withdrawn }} arrival={{ ...arrival, noConsentUrl }}>
          {handOver}
        </Ending>
      );
    if (due) return <ClearanceScreens key={`${due} ${triesUsed}`} step={due} {...{ session, arrival, triesUsed }} />;
    if (!trial) return <Questionnaire when="after" session={session} />;
    return <WatchingScreens session={session} arrival={arrival} remaining={remaining} covered={asking !== null} />;
  }

  const tools = (
    <>
      <UnsentCount outbox={outbox} />
      {!isOver && (
        <div className="w-20 min-w-6 shrink-100 lg:w-40">
          <ProgressBar
            label={say("progress")}
            done={state.trials.length - remaining.trials.length}
            total={state.trials.length}
          />
        </div>
      )}
      <span className="truncate text-muted text-xs max-sm:hidden">{say("participantCode", { participant })}</span>
      <span className="truncate text-muted text-xs sm:hidden">{participant}</span>
      {previewBadge && trial && !isOver && !due && (
        <Button lang="en" onClick={() => send(PATHS.trial(trial.index), {})}>
          Skip trial
        </Button>
      )}
      {mayLeaveHalfway && !isOver && (
        <Button variant="quiet" onClick={() => setAsking("handOver")}>
          {say("nextParticipant")}
        </Button>
      )}
      {!hasLeft && (
        <Button variant="quiet" onClick={() => setAsking("withdraw")}>
          {say("withdraw")}
        </Button>
      )}
    </>
  );
  const notices = (
    <>
      {!hasLeft && <RefusedAnswers outbox={outbox} participant={participant} />}
      {superseded}
      {previewBadge && isOver && (
        <div lang="en" dir="ltr">
          <Notice tone="warning">
            {screenedOut?.at === "practice"
              ? "Those who do not pass the practice"
              : screenedOut
                ? "Those who give these answers"
                : "Participants"}{" "}
            end on this page. In this preview, nothing was stored.
          </Notice>
        </div>
      )}
    </>
  );

  return (
    <ScreenFrame title={title} protocol={protocol} stage={stage} badge={previewBadge} tools={tools}>
      <NoticesContext value={notices}>{screen()}</NoticesContext>
      {asking && !hasLeft && (
        <Dialog title={say(`${asking}Title`)} closeLabel={say("close")} onClose={() => setAsking(null)}>
          {asking === "withdraw" ? <WithdrawalText hasId={state.hasId} /> : <p>{say("handOverNote")}</p>}
          <Actions>
            <Button size="large" onClick={(event) => event.currentTarget.closest("dialog")?.close()}>
              {say("cancel")}
            </Button>
            <Button variant="danger" size="large" onClick={confirm}>
              {say(asking === "withdraw" ? "confirmWithdraw" : "nextParticipant")}
            </Button>
          </Actions>
        </Dialog>
      )}
    </ScreenFrame>
  );
}
