import { type ReactNode, useEffect, useState } from "react";
import { itemAt } from "@/lib/arrays";
import { CHECKED_NOTE } from "@/lib/browser/clearance";
import type { Display } from "@/lib/browser/device";
import { type ClipsOf, type LoadProgress, loadClips } from "@/lib/browser/load-clips";
import type { BrowserSession, Remaining } from "@/lib/browser/session";
import type { LinkVisit } from "@/lib/protocol/arrival";
import { DeviceCheck } from "./device-check";
import type { DrivingKit } from "./driving/kit";
import { useCurrent } from "./hooks";
import { ReturnLink } from "./page";
import { FaultPage, Instructions, Loading, Waiting } from "./plain-pages";
import { Questionnaire } from "./questionnaire";
import { TrialScreens } from "./trials";
import { TrialsInTurn } from "./trials-in-turn";
import type { VideoKit } from "./video/kit";

interface WatchingProps {
  session: BrowserSession;
  arrival: LinkVisit;
  /** With at least one trial. */
  remaining: Remaining;
  /** A dialog is over the picture. */
  covered: boolean;
}

/** Like state, but a reload keeps it for as long as it `holds`. */
function useNote<Value>(
  { notes }: BrowserSession,
  key: string,
  holds = true,
): [Value | undefined, (value: Value) => void] {
  const [value, setValue] = useState(() => (holds ? notes.read<Value>(key) : undefined));
  const write = (next: Value): void => {
    notes.write(key, next);
    setValue(next);
  };
  return [value, write];
}

/** From loading the clips to the last trial. After the loading, only a failed device check, an adaptive trial or more video needs the network. */
export function WatchingScreens({ session, arrival, remaining, covered }: WatchingProps): ReactNode {
  const [toLoad] = useState(remaining.trials);
  const [progress, setProgress] = useState<LoadProgress>({ done: 0, total: toLoad.length, delayed: false });
  const [loaded, setLoaded] = useState<{ clipsOf: ClipsOf; driving?: DrivingKit; video?: VideoKit } | "fault">();
  const [display, setDisplay] = useNote<Display>(session, "display", session.state.device?.passed !== false);
  const standing = useCurrent(session.standing);
  const delayed = useCurrent(session.outbox).some(({ status }) => status === "delayed");
  const [instructed, setInstructed] = useNote<boolean>(session, "instructed");
  const [trained, setTrained] = useNote<boolean>(session, "trained");

  useEffect(() => {
    const kit = session.state.protocol.drives && import("./driving/kit").then((kit) => kit.loadDrivingKit());
    const videoKit = session.state.protocol.video && import("./video/kit").then(({ VIDEO_KIT }) => VIDEO_KIT);
    Promise.all([loadClips(session, toLoad, setProgress), kit, videoKit]).then(
      ([clipsOf, driving, video]) => setLoaded({ clipsOf, driving, video }),
      () => setLoaded("fault"),
    );
  }, [session, toLoad]);

  if (loaded === "fault")
    return (
      <FaultPage>
        <ReturnLink url={arrival.noConsentUrl} primary={false} />
      </FaultPage>
    );
  if (!loaded) return <Loading {...progress} />;
  const { clipsOf, driving, video } = loaded;
  if (!display) {
    return (
      <DeviceCheck
        session={session}
        decodeClips={() => (video ? toLoad : toLoad.slice(0, 1)).flatMap(({ index }) => clipsOf(index))}
        video={video}
        returnUrl={arrival.unsuitableDeviceUrl}
        onPassed={setDisplay}
      />
    );
  }
  if (standing === "unconfirmed") return <Waiting delayed={delayed} />;
  if (remaining.before) return <Questionnaire when="before" session={session} />;
  const { protocol } = session.state;
  const loadsLater = protocol.inTurn || toLoad.length > (protocol.video?.trialsAhead ?? Infinity);
  // Someone who has been given another place since their comprehension check may have other instructions now.
  const wereChecked = session.notes.read(CHECKED_NOTE) === session.state.protocol.pages.instructions;
  if (!instructed && !wereChecked && remaining.trials.length === session.state.trials.length) {
    return <Instructions protocol={protocol} needsConnection={loadsLater} onDone={() => setInstructed(true)} />;
  }
  const trials = { session, trial: itemAt(remaining.trials, 0), clipsOf, display, covered, driving, video };
  if (driving && trials.trial.driving && !trained) return <driving.Training onDone={() => setTrained(true)} />;
  if (loadsLater) return <TrialsInTurn {...trials} first={itemAt(toLoad, 0)} remaining={remaining.trials} />;
  return <TrialScreens {...trials} />;
}
