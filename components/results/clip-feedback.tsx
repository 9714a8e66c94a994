"use client";

import { type ReactNode, useState } from "react";
import { Figure } from "@/components/charts/figure";
import { InputField } from "@/components/ui/field";
import { type ChosenClip, FEEDBACK_STEP_SECONDS } from "@/lib/results/feedback";
import { clipFeedbackCharts, usualLag } from "@/lib/results/figures/feedback";
import { ControlRow, NoteList } from "./parts";

const LONGEST_LAG_SECONDS = 3;

/** `picker` chooses the clip. */
export function ClipFeedbackView({ clip, picker }: { clip: ChosenClip; picker?: ReactNode }): ReactNode {
  const { seconds, participants } = clip;
  const [lag, setLag] = useState(usualLag(clip));
  if (participants === 0) {
    return (
      <>
        <ControlRow>{picker}</ControlRow>
        <NoteList notes={["Nobody in these results has seen this clip yet."]} />
      </>
    );
  }
  const [overTime, onGround] = clipFeedbackCharts(clip, lag);
  return (
    <>
      <Figure
        chart={overTime}
        controls={
          <ControlRow>
            {picker}
            <InputField
              label={`Reaction lag: ${lag.toFixed(1)} s`}
              type="range"
              className="block h-8 w-56"
              min={0}
              max={Math.min(LONGEST_LAG_SECONDS, seconds / 2)}
              step={FEEDBACK_STEP_SECONDS}
              value={lag}
              onChange={({ target }) => setLag(target.valueAsNumber)}
            />
          </ControlRow>
        }
      />
      {onGround && <Figure chart={onGround} />}
    </>
  );
}
