"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { explain } from "@/lib/browser/explain";

// The browser has read the file long before this.
const KEEP_URL_MS = 60_000;

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

interface Format {
  label: string;
  extension: string;
  make: () => Blob | Promise<Blob>;
}

interface DownloadsProps {
  title: string;
  stem: string;
  formats: Format[];
  /** Settings, shown before the buttons. */
  children?: ReactNode;
}

/** A button for each format. */
export function Downloads({ title, stem, formats, children }: DownloadsProps): ReactNode {
  const [isMaking, setMaking] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const save = async ({ extension, make }: Format) => {
    setMaking(true);
    try {
      saveFile(`${stem}.${extension}`, await make());
      setFailure(null);
    } catch (error) {
      setFailure(`The file could not be made: ${explain(error)}`);
    }
    setMaking(false);
  };
  return (
    <div
      className={`flex max-w-full shrink-0 flex-wrap items-center ${isMaking ? "animate-pulse" : ""}`}
      aria-busy={isMaking}
    >
      {children}
      {formats.map((format) => (
        <Button
          key={format.label}
          variant="quiet"
          size="small"
          aria-label={`Download ${title} as ${format.label}`}
          onClick={() => save(format)}
        >
          {format.label}
        </Button>
      ))}
      {failure && (
        <span role="alert" className="w-0 min-w-full text-red-800 text-xs">
          {failure}
        </span>
      )}
    </div>
  );
}
