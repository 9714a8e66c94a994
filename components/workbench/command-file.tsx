import copy from "copy-to-clipboard";
import { type ReactNode, useState } from "react";
import { saveFile } from "@/components/charts/downloads";
import { Button } from "@/components/ui/button";
import { TextAreaField } from "@/components/ui/field";

/** A JSON file, with the command that runs it. */
export function CommandFile({ command, name, value }: { command: string; name: string; value: unknown }): ReactNode {
  const json = `${JSON.stringify(value, null, 2)}\n`;
  const [copied, setCopied] = useState(false);
  return (
    <div className="space-y-2">
      <TextAreaField
        label={name}
        hint={
          <>
            <code className="font-medium text-ink">
              ghostlap {command} {name}
            </code>{" "}
            gives the same figures.
            {json.includes('"receiver"') && " Add the --plugin or --program flags that this server was started with."}
            {json.includes('"asset"') &&
              ' There, replace each "asset" by "file", with the path of a copy of the upload.'}
          </>
        }
        readOnly
        rows={12}
        value={json}
        className="control font-mono text-xs"
      />
      <div className="flex gap-2">
        <Button onClick={() => saveFile(name, new Blob([json], { type: "application/json" }))}>Download {name}</Button>
        <Button onClick={async () => setCopied(await copy(json))}>{copied ? "Copied" : "Copy JSON"}</Button>
      </div>
    </div>
  );
}
