import { Fragment, type ReactNode } from "react";
import { withRemedies } from "./advice";
import type { Settings } from "./settings";

export type ChangeSettings = (change: (settings: Settings) => Settings) => void;

/** A reader's message, in which advice that leaves nothing open can be followed with a click. */
export function Advised({ message, onChange }: { message: string; onChange: ChangeSettings }): ReactNode {
  return withRemedies(message).map((part, place) => {
    if (typeof part === "string") return part;
    return (
      <Fragment key={place}>
        (
        {part.map(({ text, apply }, at) => (
          <Fragment key={text}>
            {at > 0 && " or "}
            {apply ? (
              <button type="button" className="text-left font-medium underline" onClick={() => onChange(apply)}>
                {text}
              </button>
            ) : (
              text
            )}
          </Fragment>
        ))}
        )
      </Fragment>
    );
  });
}
