import type { PointerEvent, ReactNode, Ref } from "react";
import { useSay } from "./words";

interface SliderProps {
  label: string;
  low: string;
  high: string;
  value: number | undefined;
  disabled?: boolean;
  onChange: (value: number, atMs: number) => void;
  ref?: Ref<HTMLInputElement>;
}

const MIDDLE = 50;
const THUMB_PIXELS = 28;

// Each browser drops a whole rule that names another's pseudo-element, so the thumb is styled once for each.
const TRACK =
  "col-span-3 row-start-1 h-9 w-full min-w-0 sm:h-11 sm:flex-1 cursor-pointer touch-none appearance-none rounded-md bg-[linear-gradient(var(--color-slate-400),var(--color-slate-400))] bg-size-[100%_6px] bg-center bg-no-repeat disabled:cursor-default disabled:opacity-50";
const THUMB =
  "[&::-moz-range-thumb]:size-7 [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-0 [&::-moz-range-thumb]:bg-accent [&::-webkit-slider-thumb]:size-7 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:bg-accent";
const NO_THUMB = "[&::-moz-range-thumb]:opacity-0 [&::-webkit-slider-thumb]:opacity-0";

function valueUnder({ currentTarget, clientX }: PointerEvent): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  const share = Math.min(1, Math.max(0, (clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS)));
  return Math.round(100 * (document.dir === "rtl" ? 1 - share : share));
}

/** From 0 to 100. It has no thumb until it is answered, since a starting place would pull answers towards it. */
export function Slider({ label, low, high, value, disabled, onChange, ref }: SliderProps): ReactNode {
  const say = useSay();
  return (
    // On a phone the labels and the value stand below the track, which would otherwise be too short to aim at.
    <div className="grid w-full grid-cols-[1fr_2rem_1fr] items-center gap-x-3 text-sm sm:flex">
      <span className="col-start-1 row-start-2 min-w-min sm:max-w-1/5">{low}</span>
      <input
        ref={ref}
        type="range"
        aria-label={label}
        aria-valuetext={value === undefined ? say("unanswered") : undefined}
        value={value ?? MIDDLE}
        disabled={disabled}
        onChange={(event) => onChange(event.target.valueAsNumber, event.timeStamp)}
        // Choosing the very middle changes nothing in the input, and Safari on a tablet moves only a dragged thumb.
        onPointerDown={(event) => !disabled && event.button === 0 && onChange(valueUnder(event), event.timeStamp)}
        className={`${TRACK} ${THUMB} ${value === undefined ? NO_THUMB : ""}`}
      />
      <span className="col-start-3 row-start-2 min-w-min max-sm:text-end sm:max-w-1/5">{high}</span>
      <span
        aria-hidden
        className="col-start-2 row-start-2 w-8 shrink-0 text-center font-semibold tabular-nums sm:text-end"
      >
        {value}
      </span>
    </div>
  );
}
