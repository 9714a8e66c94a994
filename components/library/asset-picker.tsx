"use client";

import { type ReactNode, useEffect, useState } from "react";
import { SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { api, BASE_PATH } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import type { Upload, UploadKind } from "@/lib/replication/traces/library/uploads";
import { entryOf } from "./entry-of";

export interface AssetPickerProps {
  kind: UploadKind;
  label?: string;
  /** The recipe's part, with its defaults. Its `asset` is the hash of the chosen file. */
  part: Record<string, unknown>;
  /** `settings` are to be merged into the recipe's part. Those that the last choice set and this one lacks are undefined. */
  onChange: (settings: Record<string, unknown> & { asset: string | undefined }, upload?: Upload) => void;
}

export async function listAll(kind: UploadKind, signal?: AbortSignal, page = 1): Promise<Upload[]> {
  const { uploads, hasMore } = await api("GET /uploads", { query: { kind, page }, signal });
  return hasMore ? [...uploads, ...(await listAll(kind, signal, page + 1))] : uploads;
}

export function AssetPicker({ kind, label, part, onChange }: AssetPickerProps): ReactNode {
  const [uploads, setUploads] = useState<Upload[] | null>(null);
  const [error, setError] = useState<string | null>(null);
  const [pickedId, setPickedId] = useState<string>();
  useEffect(() => {
    const mounted = new AbortController();
    const { signal } = mounted;
    const load = (): void => {
      setError(null);
      listAll(kind, signal).then(setUploads, (failure) => signal.aborted || setError(explain(failure)));
    };
    load();
    // The library opens in another tab, so that the form here is kept.
    window.addEventListener("focus", load, { signal });
    return () => mounted.abort();
  }, [kind]);

  const value = part.asset as string | undefined;
  const { entry, isChanged } = entryOf(uploads ?? [], part, pickedId);
  const chosen = isChanged ? undefined : entry;
  const pick = (upload: Upload | undefined): void => {
    setPickedId(upload?.id);
    const cleared = uploads?.flatMap(({ settings }) => Object.keys(settings).map((key) => [key, undefined])) ?? [];
    onChange({ ...Object.fromEntries(cleared), ...upload?.settings, asset: upload?.asset }, upload);
  };
  const hasDefault = kind === "model";
  const unlisted = entry
    ? `${entry.name}, with other settings`
    : `A file that is not in your library (${value?.slice(0, 8)})`;
  const placeholder = value ? unlisted : `Choose a ${kind}…`;
  return (
    <div className="space-y-1">
      <SelectField
        label={label ?? (hasDefault ? "Model" : "File")}
        value={chosen?.id ?? (hasDefault && !value ? "default" : "")}
        disabled={!uploads}
        onChange={(event) => pick(uploads?.find(({ id }) => id === event.target.value))}
        hint={
          <>
            {uploads?.length === 0 && `You have no ${kind} yet. `}
            {kind === "log" && !label && "The sender “logged” shows its replica. "}
            <a className="link" href={`${BASE_PATH}/admin/library`} target="_blank" rel="noopener">
              Add one in the library
            </a>
          </>
        }
      >
        {hasDefault && <option value="default">The default model</option>}
        {!chosen && (value || !hasDefault) && <option value="">{uploads ? placeholder : "Loading…"}</option>}
        {uploads?.map(({ id, name, summary }) => (
          <option key={id} value={id}>
            {summary ? `${name} (${summary.seconds.toFixed(1)} s)` : name}
          </option>
        ))}
      </SelectField>
      {error && <Notice tone="error">The library could not be listed: {error}</Notice>}
    </div>
  );
}
