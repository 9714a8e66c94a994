import type { ReactNode } from "react";
import { isAnswerPress, numberCharacter } from "@/lib/browser/input";
import type { ContinuousLevel } from "@/lib/browser/trial-run";
import type { BlindProtocol } from "@/lib/protocol/blind";
import { takeFocus, useKeyPresses } from "./hooks";
import { Slider } from "./slider";
import { useSay } from "./words";

interface FeedbackProps {
  active: boolean;
  level: ContinuousLevel;
  /** `atMs` is the event's own timestamp, which a slow frame does not delay. */
  onChange: (level: ContinuousLevel, atMs: number) => void;
}

const LEVELS = ["poor", "ok", "good"] as const;

function useDigitKeys(onDigit: (digit: number, event: KeyboardEvent) => void): void {
  useKeyPresses((event) => {
    const digit = Number.parseInt(numberCharacter(event) ?? "", 10);
    if (Number.isNaN(digit) || !isAnswerPress(event)) return;
    // With Num Lock off, the number pad would also move the focus or the slider.
    event.preventDefault();
    onDigit(digit, event);
  });
}

function Levels({ active, level, onChange }: FeedbackProps): ReactNode {
  const say = useSay();
  useDigitKeys((digit, { timeStamp }) => {
    const chosen = LEVELS[digit - 1];
    if (chosen) onChange(chosen, timeStamp);
  });
  return LEVELS.map((each, index) => (
    <button
      key={each}
      type="button"
      disabled={!active}
      aria-pressed={level === each}
      aria-keyshortcuts={String(index + 1)}
      onPointerDown={({ timeStamp }) => onChange(each, timeStamp)}
      // A click with no count comes from the keyboard or a screen reader.
      onClick={({ detail, timeStamp }) => detail === 0 && onChange(each, timeStamp)}
      className="flex h-12 min-w-0 flex-1 items-center justify-center gap-2.5 rounded-md border border-slate-400/70 bg-white font-medium disabled:opacity-50 aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-white"
    >
      <kbd aria-hidden className="pointer-coarse:hidden rounded border border-current/40 px-1.5 font-sans text-xs">
        {index + 1}
      </kbd>
      {say(each)}
    </button>
  ));
}

function LevelSlider({ active, level, onChange }: FeedbackProps): ReactNode {
  const say = useSay();
  // Each press is an answer at its own moment, so a key is a whole value and not one digit of it.
  useDigitKeys((digit, { timeStamp }) => onChange(10 * digit, timeStamp));
  return (
    <Slider
      ref={active ? takeFocus : null}
      label={say("continuousQuestion")}
      low={say("poor")}
      high={say("good")}
      value={typeof level === "number" ? level : undefined}
      disabled={!active}
      onChange={onChange}
    />
  );
}

/** What stands below the picture: which clip this is, and the feedback asked for while it plays. */
export function ContinuousFeedback(
  props: FeedbackProps & { kind: BlindProtocol["continuous"]; caption: string | null },
): ReactNode {
  const say = useSay();
  const { kind, caption, ...feedback } = props;
  if (kind === "off") return <p className="font-semibold text-xl">{caption}</p>;
  return (
    <>
      <p className="max-w-full shrink-0 text-center text-muted text-xs max-sm:line-clamp-2 sm:truncate sm:text-sm">
        {caption && <strong className="me-3 font-semibold text-ink">{caption}</strong>}
        {say("continuousQuestion")}
      </p>
      <div className="flex w-full max-w-xl gap-3">
        {kind === "levels" ? <Levels {...feedback} /> : <LevelSlider {...feedback} />}
      </div>
    </>
  );
}
