import { type ReactNode, useId } from "react";
import { labelKeys, numberIn } from "@/lib/browser/rating-entry";

interface QuestionBoxProps {
  name: string;
  legend: ReactNode;
  problem: string | false;
  /** Whether it has the bar at its side. Left out, it has while it holds the focus. */
  marked?: boolean;
  children: ReactNode;
}

/** It can hold the focus itself: a ring round its first option would look like an answer. */
export function QuestionBox({ name, legend, problem, marked, children }: QuestionBoxProps): ReactNode {
  const problemId = useId();
  return (
    <fieldset
      name={name}
      tabIndex={-1}
      aria-describedby={problem ? problemId : undefined}
      aria-current={marked || undefined}
      className={`-ms-3 min-w-0 border-transparent border-s-3 ps-2.25 outline-none aria-[current]:border-accent ${marked === undefined ? "focus-within:border-accent" : ""}`}
    >
      <legend className="float-start mb-2 w-full">{legend}</legend>
      <div className="clear-both">{children}</div>
      {problem && (
        <p id={problemId} role="alert" className="mt-1 font-medium text-red-800 text-sm">
          {problem}
        </p>
      )}
    </fieldset>
  );
}

export function focusQuestion(form: HTMLFormElement | null, name: string): void {
  form?.querySelector<HTMLElement>(`fieldset[name="${name}"]`)?.focus();
}

interface OptionsProps {
  labels: readonly string[];
  chosen: number | undefined;
  onChoose: (index: number) => void;
  /** A scale's steps stand in one row, at equal widths, or in one column where a word would not fit. They count from this. */
  scaleFrom?: number;
  /** Lays them out as a scale, with no keys. */
  inRow?: boolean;
}

/** A finger's target, with the gap beside it. */
const LEAST_STEP_PIXELS = 28;

/** Only the laid-out page knows whether each word fits, in its font and language. */
function stackIfCramped(row: HTMLDivElement): () => void {
  const fit = (): void => {
    row.toggleAttribute("data-stacked", false);
    const cramped =
      row.clientWidth < LEAST_STEP_PIXELS * row.childElementCount ||
      [...row.querySelectorAll("span")].some((label) => label.scrollWidth > label.clientWidth);
    row.toggleAttribute("data-stacked", cramped);
  };
  fit();
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  return () => {
    removeEventListener("resize", fit);
    document.fonts.removeEventListener("loadingdone", fit);
  };
}

const ROW = "group grid auto-cols-fr grid-flow-col gap-1 sm:gap-1.5 data-stacked:grid-flow-row";
const STEP =
  "wrap-normal max-sm:break-keep min-h-13 flex-col px-0.5 py-1.5 group-data-stacked:wrap-anywhere group-data-stacked:min-h-10 group-data-stacked:flex-row group-data-stacked:gap-3 group-data-stacked:px-3";

export function Options({ labels, chosen, onChoose, scaleFrom, inRow }: OptionsProps): ReactNode {
  const hasKeys = scaleFrom !== undefined;
  const asScale = hasKeys || inRow;
  const group = useId();
  const keys = hasKeys ? labelKeys(labels, scaleFrom) : [];
  const showsKeys = labels.some((label, index) => hasKeys && String(numberIn(label)) !== keys[index]);
  return (
    <div ref={asScale ? stackIfCramped : null} className={asScale ? ROW : "flex flex-wrap gap-2"}>
      {labels.map((label, index) => (
        <label
          key={index}
          className={`relative flex min-w-0 items-center justify-center rounded-md border border-slate-400/70 text-center text-sm leading-tight has-checked:border-accent has-checked:bg-accent has-checked:text-white has-focus-visible:outline-2 has-focus-visible:outline-accent has-focus-visible:outline-offset-2 ${asScale ? STEP : "wrap-anywhere min-h-11 px-4 py-2"}`}
        >
          <input
            type="radio"
            name={group}
            checked={chosen === index}
            onChange={() => onChoose(index)}
            // Choosing the same option again is an answer too, though it changes nothing.
            onClick={() => chosen === index && onChoose(index)}
            className="absolute inset-0 z-10 size-full cursor-pointer opacity-0"
          />
          <span className="my-auto w-full">{label}</span>
          {showsKeys && (
            <kbd aria-hidden dir="ltr" className="pointer-coarse:hidden whitespace-nowrap font-sans text-xs opacity-80">
              {keys[index]}
            </kbd>
          )}
        </label>
      ))}
    </div>
  );
}
