import { createContext, type ReactNode, use } from "react";
import { buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { takeFocus } from "./hooks";
import { useSay } from "./words";

/** Shown at the top of every page of text, and never over a clip. */
export const NoticesContext = createContext<ReactNode>(null);

interface PageProps {
  title: string;
  /** Stands beside the title. */
  aside?: string;
  wide?: boolean;
  children?: ReactNode;
}

export function Page({ title, aside, wide, children }: PageProps): ReactNode {
  return (
    <div className="absolute inset-0 flex overflow-y-auto bg-paper p-4">
      <div
        className={`wrap-break-word m-auto w-full space-y-4 rounded-lg border border-line bg-white p-6 ${wide ? "max-w-4xl" : "max-w-2xl"}`}
      >
        {use(NoticesContext)}
        <div className="flex flex-wrap items-baseline justify-between gap-x-4">
          <h1
            key={title}
            ref={takeFocus}
            tabIndex={-1}
            className="min-w-0 font-semibold text-2xl tracking-tight outline-none"
          >
            {title}
          </h1>
          {aside && <p className="text-muted">{aside}</p>}
        </div>
        {children}
      </div>
    </div>
  );
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-3 pt-1 empty:hidden">{children}</div>;
}

export function ReturnLink({ url, primary = true }: { url?: string | null; primary?: boolean }): ReactNode {
  const say = useSay();
  if (!url) return null;
  return (
    <a href={url} className={buttonClass({ variant: primary ? "primary" : "secondary", size: "large" })}>
      {say("returnToService")}
    </a>
  );
}

export function NoConnection(): ReactNode {
  return <Notice tone="warning">{useSay()("noConnection")}</Notice>;
}
