import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { LoadProgress } from "@/lib/browser/load-clips";
import type { BlindProtocol, BlindTrial } from "@/lib/protocol/blind";
import { Markdown } from "./markdown";
import { OnwardButton } from "./onward-button";
import { Actions, NoConnection, Page } from "./page";
import { useSay } from "./words";

export function Waiting({ delayed }: { delayed: boolean }): ReactNode {
  const say = useSay();
  return (
    <div className="grid h-full place-content-center p-4 text-muted">
      {delayed ? <NoConnection /> : <p role="status">{say("pleaseWait")}</p>}
    </div>
  );
}

export function FaultPage({
  kind = "fault",
  children,
}: {
  kind?: "fault" | "missing";
  children?: ReactNode;
}): ReactNode {
  const say = useSay();
  return (
    <Page title={say(`${kind}Title`)}>
      <p>{say(kind)}</p>
      <Actions>
        <Button variant="primary" size="large" onClick={() => location.reload()}>
          {say("tryAgain")}
        </Button>
        {children}
      </Actions>
    </Page>
  );
}

export function Loading({ done, total, delayed }: LoadProgress): ReactNode {
  const say = useSay();
  return (
    <Page title={say("loadingTitle")}>
      <ProgressBar label={say("loadingTitle")} done={done} total={total} />
      <p className="text-muted tabular-nums">{say("loading", { done, total })}</p>
      {delayed && <NoConnection />}
    </Page>
  );
}

export function Instructions({
  protocol,
  notice,
  needsConnection = protocol.inTurn,
  onDone,
}: {
  protocol: BlindProtocol;
  notice?: ReactNode;
  needsConnection?: boolean;
  onDone: () => void;
}): ReactNode {
  const say = useSay();
  const { pages, continuous } = protocol;
  const levels = { poor: say("poor"), ok: say("ok"), good: say("good") };
  return (
    <Page title={say("instructionsTitle")}>
      {notice}
      <Markdown text={pages.instructions} />
      {continuous !== "off" && (
        <p className="rounded-md bg-accent-soft p-4">
          {say(continuous === "levels" ? "howLevels" : "howSlider", levels)}
        </p>
      )}
      {needsConnection && <p className="text-muted">{say("needsConnection")}</p>}
      <OnwardButton variant="primary" onClick={onDone}>
        {say("continue")}
      </OnwardButton>
    </Page>
  );
}

/** The page before a block is a break too. */
export function Break({ block, onDone }: { block: BlindTrial["block"]; onDone: () => void }): ReactNode {
  const say = useSay();
  return (
    <Page title={block ? say("blockTitle", { number: block.number, total: block.total }) : say("breakTitle")}>
      {block?.text ? <Markdown text={block.text} /> : <p>{say(block ? "block" : "break")}</p>}
      <OnwardButton variant="primary" onClick={onDone}>
        {say("continue")}
      </OnwardButton>
    </Page>
  );
}
