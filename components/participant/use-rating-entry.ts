import { type RefObject, useState } from "react";
import { isAnswerPress, isOnwardPress, numberCharacter } from "@/lib/browser/input";
import {
  blankEntry,
  type RatingEntry,
  takesLongNumbers,
  withCharacter,
  withNumberClosed,
  withoutLastCharacter,
} from "@/lib/browser/rating-entry";
import type { Scale } from "@/lib/protocol/scales";
import { focusQuestion } from "./fields";
import { useKeyPresses } from "./hooks";

/** A rating form's state, which the keyboard changes from anywhere on the page. */
export function useRatingEntry(
  scales: readonly Scale[],
  form: RefObject<HTMLFormElement | null>,
): [RatingEntry, (change: (entry: RatingEntry) => RatingEntry) => void] {
  const [entry, setEntry] = useState(() => blankEntry(scales));

  function entryAfter(event: KeyboardEvent): RatingEntry | null {
    if (!isAnswerPress(event)) return null;
    const character = numberCharacter(event);
    if (character !== null) return withCharacter(scales, entry, character);
    if (event.key === "Backspace") return withoutLastCharacter(scales, entry);
    if (entry.open !== "" && !event.shiftKey && ["Tab", " "].includes(event.key)) return withNumberClosed(entry);
    // Whoever ends each long number with Enter is not yet asking to send the form.
    const closed = withNumberClosed(entry);
    const typedOn = closed.closed && scales[closed.closed.question];
    const endsNumber = isOnwardPress(event) && closed.marked !== null && typedOn && takesLongNumbers(typedOn);
    return endsNumber ? { ...closed, closed: null } : null;
  }

  useKeyPresses((event) => {
    const next = entryAfter(event);
    if (!next && !isOnwardPress(event)) return;
    // With Num Lock off, the number pad would also move the focus or the slider.
    event.preventDefault();
    if (!next) return form.current?.requestSubmit();
    const marked = next.marked === null ? undefined : scales[next.marked];
    if (marked) focusQuestion(form.current, marked.id);
    else form.current?.querySelector<HTMLElement>("[type=submit]")?.focus();
    setEntry(next);
  });

  return [entry, setEntry];
}
