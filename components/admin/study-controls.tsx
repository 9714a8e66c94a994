"use client";

import type { ReactNode } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { api, apiUrl } from "@/lib/browser/api";
import type { Step } from "@/lib/design/next-step";
import type { Advice } from "@/lib/design/readiness";
import type { Stage, StudyStatus } from "@/lib/protocol/stage";
import type { PoolingWarning } from "@/lib/results/analysis-plan/pooling";
import { FaultList } from "./advice";
import { OpenButton } from "./open-button";

interface StudyControlsProps {
  id: string;
  status: StudyStatus;
  stage: Stage | null;
  /** The draft differs from the version that participants get. */
  edited: boolean;
  /** The version that was last opened. */
  version: number | null;
  revision: number;
  /** People can join, which they may while a newer version is being opened. */
  isOpen: boolean;
  /** What opening the draft in each stage would do to its results. */
  warnings: Partial<Record<Stage, PoolingWarning | null>>;
  /** What is still wrong before going live. */
  faults: readonly Advice[];
  /** The draft's hash, if it has a pre-registration. */
  preregisteredHash?: string;
  suggested: Step["button"];
}

const askToOpenLive = (faults: readonly Advice[], preregisteredHash?: string) => ({
  title: "Open this study live?",
  submitLabel: "Open live now",
  explanation: (
    <>
      <p>
        Sessions that start from now on count as real. Pilot and simulated sessions are kept, but never enter the live
        results.
      </p>
      <p>The protocol is frozen as it stands. A later edit makes a new version, and earlier sessions keep theirs.</p>
      {preregisteredHash && (
        <p>
          Your exported pre-registration should name a hash that begins with{" "}
          <code>{preregisteredHash.slice(0, 8)}</code>. If it names another, the design has been edited since, so export
          it again first.
        </p>
      )}
      {faults.length > 0 && <FaultList faults={faults} />}
    </>
  ),
});

function DiscardEdits({ id, version, revision }: Pick<StudyControlsProps, "id" | "version" | "revision">): ReactNode {
  return (
    <DialogButton
      label="Discard the edits"
      title={`Go back to version ${version}?`}
      submitLabel="Discard for good"
      onSubmit={() => api("POST /studies/{id}/discard-edits", { params: { id }, body: { revision } })}
    >
      <p>Every edit of the design since version {version} is lost, whoever made it. Participants notice nothing.</p>
      <p>
        To keep a copy,{" "}
        <a href={apiUrl("GET /studies/{id}/protocol.json", { params: { id } })} className="link">
          export the edited design
        </a>{" "}
        first.
      </p>
    </DialogButton>
  );
}

export function StudyControls({
  id,
  status,
  stage,
  edited,
  version,
  revision,
  isOpen,
  warnings,
  faults,
  preregisteredHash,
  suggested,
}: StudyControlsProps): ReactNode {
  const opening = (next: Stage) => ({ id, stage: next, warning: warnings[next] ?? null });
  const variantOf = (button: Step["button"]) => (button === suggested ? "primary" : "secondary");
  const close = (): Promise<unknown> => api("POST /studies/{id}/close", { params: { id } });
  if (status === "opening") {
    return (
      <div className="flex flex-wrap gap-2">
        <ActionButton action={() => api("POST /studies/{id}/cancel-opening", { params: { id } })}>
          {isOpen ? `Cancel, and stay open on version ${version}` : "Cancel"}
        </ActionButton>
        {isOpen && <ActionButton action={close}>Cancel and close</ActionButton>}
      </div>
    );
  }
  const openStage = status === "open" ? stage : null;
  return (
    <div className="flex flex-wrap gap-2">
      {openStage && edited && (
        <OpenButton
          {...opening(openStage)}
          variant={variantOf("give-edits")}
          label="Give the edits to new participants"
        />
      )}
      {openStage === null && (
        <OpenButton {...opening("pilot")} variant={variantOf("open-pilot")} label="Open as a pilot" />
      )}
      {openStage !== "live" && (
        <OpenButton
          {...opening("live")}
          label="Open live"
          variant={variantOf("open-live")}
          question={askToOpenLive(faults, preregisteredHash)}
        />
      )}
      {edited && <DiscardEdits id={id} version={version} revision={revision} />}
      {openStage && <ActionButton action={close}>Close to new participants</ActionButton>}
    </div>
  );
}
