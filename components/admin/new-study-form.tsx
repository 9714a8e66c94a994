"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ImportProtocol } from "@/components/design/import-protocol";
import { Card } from "@/components/ui/card";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/analysis/wording";
import type { BodyOf } from "@/lib/api/calls";
import { api } from "@/lib/browser/api";
import { EMPTY_PRESET } from "@/lib/design/empty";
import type { Protocol } from "@/lib/protocol/schema";
import { StudyNameFields } from "./study-name-fields";

export interface PresetChoice {
  /** Undefined for a protocol from a file. */
  name: BodyOf<"POST /studies">["preset"];
  title: string;
  description: string;
}

const FROM_FILE: PresetChoice = {
  name: undefined,
  title: "A protocol file",
  description: "One that was exported from Ghostlap, here or elsewhere.",
};

const EMPTY: PresetChoice = {
  name: EMPTY_PRESET,
  title: "Nothing",
  description: "No conditions yet. Add your own on the Design page, or send them from the workbench.",
};

export function NewStudyForm({ presets }: { presets: PresetChoice[] }): ReactNode {
  const router = useRouter();
  const [preset, setPreset] = useState(presets[0]?.name);
  const [file, setFile] = useState<{ name: string; protocol: Protocol } | null>(null);
  const protocol = file?.protocol;
  const create = async ({ title = "", slug = "" }: Record<string, string>): Promise<void> => {
    if (!preset && !protocol) throw new Error("Choose a protocol file first.");
    const { id } = await api("POST /studies", {
      body: { title, slug, ...(preset ? { preset } : { protocol }) },
    });
    router.push(`/admin/studies/${id}${preset === EMPTY_PRESET ? "/design" : ""}`);
  };
  return (
    <div className="grid items-start gap-5 lg:grid-cols-[3fr_2fr]">
      <Card title="Start from" description="Everything can be changed afterwards.">
        <fieldset aria-label="Start from" className="space-y-2">
          {[...presets, EMPTY, FROM_FILE].map(({ name, title, description }) => (
            <label
              key={title}
              className="group flex cursor-pointer gap-3 rounded-md border border-line p-3 text-sm has-checked:border-accent has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name="preset"
                className="mt-0.5 size-4 shrink-0"
                checked={preset === name}
                onChange={() => {
                  setPreset(name);
                  setFile(null);
                }}
              />
              <span>
                <span className="block font-medium">{title}</span>
                <span className="text-muted max-sm:not-group-has-checked:sr-only">{description}</span>
              </span>
            </label>
          ))}
        </fieldset>
        {!preset && (
          <ImportProtocol
            onChosen={() => setFile(null)}
            onImported={(imported, name) => setFile({ name, protocol: imported })}
          />
        )}
        {file && (
          <Notice tone="good">
            {file.name} holds a protocol with {counted(file.protocol.conditions.length, "condition")}.
          </Notice>
        )}
      </Card>
      <div className="min-w-0 lg:sticky lg:top-5">
        <Card title="Name">
          <Form submitLabel="Create study" onSubmit={create}>
            <StudyNameFields />
          </Form>
        </Card>
      </div>
    </div>
  );
}
