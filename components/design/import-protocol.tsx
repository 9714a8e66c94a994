"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { InputField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import type { Protocol } from "@/lib/protocol/schema";

interface ImportProtocolProps {
  /** Gets a valid protocol, whose uploads are stored. */
  onImported: (protocol: Protocol, fileName: string) => void;
  /** Called as soon as another file, or none, is chosen: an earlier one is then no longer the user's choice. */
  onChosen?: () => void;
}

export function ImportProtocol({ onImported, onChosen }: ImportProtocolProps): ReactNode {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string | null>(null);
  // Only the latest choice may answer, and none once this has left the page.
  const request = useRef<AbortController>(null);
  useEffect(() => () => request.current?.abort(), []);
  const send = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    request.current?.abort();
    request.current = new AbortController();
    const { signal } = request.current;
    onChosen?.();
    setError(null);
    setPending(file !== undefined);
    if (!file) return;
    try {
      const { protocol } = await api("POST /protocols/import", { query: { name: file.name }, body: file, signal });
      onImported(protocol, file.name);
    } catch (failure) {
      if (signal.aborted) return;
      setError(explain(failure));
      // So that choosing the same file again, once mended, counts as a change.
      input.value = "";
    }
    setPending(false);
  };
  return (
    <div className="space-y-2">
      <InputField
        type="file"
        accept=".json,application/json"
        label="Protocol file"
        hint="A JSON file exported from a study's Design page, or a protocol written by hand."
        className="control file:mr-3 file:font-medium file:text-accent"
        onChange={({ target }) => send(target)}
      />
      {pending && <progress aria-label="Checking the file" className="w-full" />}
      {error && <Notice tone="error">{error}</Notice>}
    </div>
  );
}
