import type { ReactNode } from "react";
import { LANGUAGE_PARAMETERS, languageName } from "@/lib/protocol/languages/tags";
import type { Landing } from "@/lib/protocol/session-state";
import { useSay } from "./words";

/** The choice goes into the link, so that a reload keeps it and no other language is ever downloaded. */
function changeTo(language: string): void {
  const link = new URL(location.href);
  link.searchParams.set(LANGUAGE_PARAMETERS.chosen, language);
  location.replace(link);
}

/** Each language is named in itself, for someone who cannot read the rest of the page. */
export function LanguageChoice({ languages = [], protocol }: Pick<Landing, "languages" | "protocol">): ReactNode {
  const say = useSay();
  if (languages.length < 2) return null;
  return (
    <nav aria-label={say("language")} className="flex flex-wrap gap-1 border-line border-b pb-3">
      {languages.map((tag) => (
        <button
          key={tag}
          type="button"
          lang={tag}
          dir="auto"
          aria-current={tag === protocol.language || undefined}
          onClick={() => tag !== protocol.language && changeTo(tag)}
          className="pointer-coarse:min-h-11 rounded-md px-2.5 py-1.5 text-accent text-sm hover:bg-accent-soft aria-[current]:bg-accent aria-[current]:text-white"
        >
          {languageName(tag, tag)}
        </button>
      ))}
    </nav>
  );
}
