import type { ReactNode } from "react";
import { useSay } from "./words";

interface TheatreProps {
  player: ReactNode;
  /** Laid over the picture. */
  cover?: ReactNode;
  /** Lets a hint of the picture through the cover. */
  shade?: keyof typeof SHADES;
  /** Keeps the player and its WebGL context alive, and at its size, behind another screen. */
  offstage?: boolean;
  controls?: ReactNode;
}

const SHADES = { light: "bg-ink/75", nearlyOpaque: "bg-ink/99", opaque: "bg-ink" };

/** The largest 16:9 picture that leaves room for the controls below it. */
export function Theatre({ player, cover, shade = "opaque", offstage = false, controls }: TheatreProps): ReactNode {
  const say = useSay();
  return (
    <div
      inert={offstage}
      className={`absolute inset-x-2 top-2 bottom-0 [container-type:size] ${offstage ? "invisible" : ""}`}
    >
      <div className="mx-auto flex h-full w-[min(100cqw,(100cqh-5.5rem)*16/9)] select-none flex-col justify-center">
        <div className="@container relative">
          <div role="img" aria-label={say("picture")}>
            <div aria-hidden>{player}</div>
          </div>
          {cover && (
            <div
              className={`absolute inset-0 flex flex-col items-center justify-center-safe @lg:gap-4 gap-1.5 overflow-y-auto @lg:p-6 p-2 text-center text-white [&_:focus-visible]:outline-white ${SHADES[shade]}`}
            >
              {cover}
            </div>
          )}
        </div>
        <div className="flex h-22 shrink-0 flex-col items-center justify-center gap-1.5">{controls}</div>
      </div>
    </div>
  );
}
