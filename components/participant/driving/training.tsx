import { type ReactNode, useEffect, useState } from "react";
import { DriverControls, type Pressed, RELEASED } from "@/lib/browser/driving/controls";
import { OnwardButton } from "../onward-button";
import { Page } from "../page";
import { useSay } from "../words";

/** In the order of a grid whose first row holds only the first. */
const ARROWS = [
  { control: "up", mark: "↑", word: "accelerate" },
  { control: "left", mark: "←", word: "steerLeft" },
  { control: "down", mark: "↓", word: "brake" },
  { control: "right", mark: "→", word: "steerRight" },
] as const;

/** Below the picture, while they drive. */
export function KeyLegend(): ReactNode {
  const say = useSay();
  return (
    <ul className="flex flex-wrap justify-center gap-x-6 gap-y-1 text-muted text-sm">
      {ARROWS.map(({ mark, word }) => (
        <li key={word}>
          <kbd className="me-1.5 inline-block w-7 rounded border border-line bg-white text-center font-sans text-base text-ink">
            {mark}
          </kbd>
          {say(word)}
        </li>
      ))}
    </ul>
  );
}

/** Each control lights up while it is pressed, and is ticked once it has been. */
export function Training({ onDone }: { onDone: () => void }): ReactNode {
  const say = useSay();
  const [pressed, setPressed] = useState<Pressed>(RELEASED);
  const [tried, setTried] = useState<string[]>([]);
  useEffect(() => {
    const listening = new AbortController();
    const controls = new DriverControls(listening.signal);
    const look = (): void => {
      if (listening.signal.aborted) return;
      for (const change of controls.take(performance.now())) {
        setPressed(change.pressed);
        setTried((before) =>
          ARROWS.flatMap(({ control }) => (before.includes(control) || change.pressed[control] > 0 ? control : [])),
        );
      }
      requestAnimationFrame(look);
    };
    look();
    return () => listening.abort();
  }, []);
  return (
    <Page title={say("controlsTitle")}>
      <p>{say("controlsNote")}</p>
      <ul dir="ltr" className="mx-auto grid max-w-md grid-cols-3 gap-2">
        {ARROWS.map(({ control, mark, word }) => (
          <li
            key={control}
            className={`rounded-lg border p-3 text-center text-sm ${control === "up" ? "col-start-2" : "row-start-2"} ${pressed[control] > 0 ? "border-accent bg-accent text-white" : tried.includes(control) ? "border-accent bg-accent-soft" : "border-line"}`}
          >
            <span aria-hidden className="block text-3xl">
              {mark}
            </span>
            {say(word)} {tried.includes(control) && "✓"}
          </li>
        ))}
      </ul>
      <p className="text-muted">{say("gamepadNote")}</p>
      <OnwardButton variant="primary" onClick={onDone}>
        {say("continue")}
      </OnwardButton>
    </Page>
  );
}
