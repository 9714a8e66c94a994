import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { loadAhead, loadClips } from "@/lib/browser/load-clips";
import type { BlindTrial } from "@/lib/protocol/blind";
import { NoConnection, Page } from "./page";
import { FaultPage } from "./plain-pages";
import { TrialScreens } from "./trials";
import { useSay } from "./words";

type Props = ComponentProps<typeof TrialScreens>;
type Loaded = Pick<Props, "trial" | "clipsOf">;

/** A shorter wait passes unremarked, on the page of the last answer. */
const PATIENCE_MS = 400;

/** Fetches each trial's clips when its turn comes, or videos a few trials before. The last trial stays beneath meanwhile, which keeps the player alive. */
export function TrialsInTurn({
  first,
  remaining,
  ...props
}: Props & { first: BlindTrial; remaining: BlindTrial[] }): ReactNode {
  const { session, trial } = props;
  const say = useSay();
  const [loaded, setLoaded] = useState<Loaded>({ trial: first, clipsOf: props.clipsOf });
  const [hitch, setHitch] = useState<{ trial: Props["trial"]; kind: "slow" | "offline" | "fault" }>();
  const waits = loaded.trial !== trial;

  const lookAhead = useEffectEvent(() => loadAhead(session, remaining));
  useEffect(() => {
    if (!waits) lookAhead();
  }, [waits]);

  useEffect(() => {
    if (!waits) return;
    let isWanted = true;
    const slow = setTimeout(() => setHitch({ trial, kind: "slow" }), PATIENCE_MS);
    const meet = (kind: "offline" | "fault"): void => {
      clearTimeout(slow);
      if (isWanted) setHitch({ trial, kind });
    };
    loadClips(session, [trial], ({ delayed }) => delayed && meet("offline")).then(
      (clipsOf) => isWanted && setLoaded({ trial, clipsOf }),
      () => meet("fault"),
    );
    return () => {
      isWanted = false;
      clearTimeout(slow);
    };
  }, [session, trial, waits]);

  const kind = waits && hitch?.trial === trial && hitch.kind;
  return (
    <>
      <div inert={waits} className={kind ? "invisible contents" : "contents"}>
        <TrialScreens {...props} {...loaded} covered={props.covered || waits} />
      </div>
      {kind === "fault" && <FaultPage />}
      {(kind === "slow" || kind === "offline") && (
        <Page title={say("pleaseWait")}>
          {kind === "offline" && <NoConnection />}
          <p>{say("needsConnection")}</p>
        </Page>
      )}
    </>
  );
}
