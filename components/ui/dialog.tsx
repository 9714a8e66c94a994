"use client";

import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button } from "./button";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  closeLabel?: string;
  children: ReactNode;
}

/** Modal for as long as it is mounted. */
export function Dialog({ title, onClose, wide = false, closeLabel = "Close", children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      // React passes the event of a dialog inside this one up to it.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
      aria-labelledby={titleId}
      className={`m-auto w-[94vw] space-y-4 rounded-lg bg-white p-4 text-start text-ink shadow-xl backdrop:bg-ink/50 sm:p-5 ${wide ? "max-w-5xl" : "max-w-lg"}`}
    >
      <header className="flex items-center justify-between gap-4">
        <h2 id={titleId} className="min-w-0 font-semibold text-base">
          {title}
        </h2>
        <Button variant="quiet" size="small" onClick={() => dialog.current?.close()}>
          {closeLabel}
        </Button>
      </header>
      {children}
    </dialog>
  );
}
