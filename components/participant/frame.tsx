import { type ReactNode, useEffect } from "react";
import { Badge } from "@/components/ui/notice";
import { ignoreCarriedInput } from "@/lib/browser/input";
import type { BlindProtocol } from "@/lib/protocol/blind";
import type { Stage } from "@/lib/protocol/stage";
import { writingDirection } from "@/lib/protocol/words";
import { shownTitle, WordsContext } from "./words";

interface FrameProps {
  title: string;
  protocol: BlindProtocol;
  stage: Stage;
  /** Replaces the stage's badge. */
  badge?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

/** Fills the window. Its header keeps one height whatever it holds, so that the picture never changes size. */
export function ScreenFrame({ title, protocol, stage, badge, tools, children }: FrameProps): ReactNode {
  const { language, words } = protocol;
  const direction = writingDirection(language);
  useEffect(ignoreCarriedInput, []);
  useEffect(() => {
    Object.assign(document.documentElement, { lang: language, dir: direction });
  }, [language, direction]);
  return (
    <WordsContext value={words}>
      <title>{shownTitle(title, protocol)}</title>
      {/* A browser's own translation would reword the scales. */}
      <div lang={language} dir={direction} translate="no" className="flex h-dvh touch-manipulation flex-col">
        <header className="group flex h-11 shrink-0 items-center gap-2 whitespace-nowrap border-line border-b bg-white px-4 text-sm">
          {/* Beside a session's buttons, a phone has room for only a sliver of the title. */}
          <span dir="auto" className="shrink-1000 truncate font-medium max-sm:group-has-[button]:hidden">
            {shownTitle(title, protocol)}
          </span>
          {badge ?? (stage !== "live" && <Badge tone="warning">{words[`${stage}Stage`]}</Badge>)}
          <div className="ms-auto flex min-w-0 items-center gap-2">{tools}</div>
        </header>
        <main className="relative min-h-0 flex-1">{children}</main>
      </div>
    </WordsContext>
  );
}
