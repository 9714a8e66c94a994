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

export interface Format {
  label: string;
  extension: string;
  make: () => Blob | Promise<Blob>;
}

/** A button for each format, which makes the file in the browser. */
export function Downloads({ title, stem, formats }: { title: string; stem: string; formats: Format[] }): ReactNode {
  const [failure, setFailure] = useState<string | null>(null);
  const save = async ({ extension, make }: Format) => {
    try {
      saveFile(`${stem}.${extension}`, await make());
      setFailure(null);
    } catch (error) {
      setFailure(`The file could not be made: ${explain(error)}`);
    }
  };
  return (
    <div className="flex shrink-0 flex-wrap items-center">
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
        <span role="alert" className="text-red-800 text-xs">
          {failure}
        </span>
      )}
    </div>
  );
}
