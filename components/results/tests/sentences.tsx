"use client";

import copy from "copy-to-clipboard";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";

/** APA style sets a Latin symbol in italics. */
const SYMBOL = /(?<=[ (])(F|p|t|z|b|dz|d|V|W|H|N|r|SD|SE|OR)(?=\([\d.]|\s[=<>]\s)/;
const SHOWN_AT_FIRST = 7;

function Sentence({ text }: { text: string }): ReactNode {
  const shown = useRef<HTMLParagraphElement>(null);
  const [copied, setCopied] = useState<string>();
  // The library hands over one or the other, depending on whether the page is served securely.
  const withItalics = (data: ClipboardItem | DataTransfer) => {
    const html = shown.current?.innerHTML ?? "";
    if (data instanceof DataTransfer) return data.setData("text/html", html);
    const as = (type: string, content: string) => ({ [type]: new Blob([content], { type }) });
    return new ClipboardItem({ ...as("text/plain", text), ...as("text/html", html) });
  };
  const copyIt = async () => {
    if (await copy(text, { format: "text/plain", onCopy: withItalics })) setCopied(text);
  };
  return (
    <li className="flex items-start gap-2">
      <p ref={shown} className="wrap-anywhere max-w-4xl flex-1 py-0.5">
        {[...text.split(SYMBOL).entries()].map(([at, part]) => (at % 2 === 1 ? <i key={at}>{part}</i> : part))}
      </p>
      <Button variant="quiet" size="small" className="ml-auto w-16 shrink-0" onClick={copyIt}>
        {copied === text ? "Copied" : "Copy"}
      </Button>
    </li>
  );
}

/** Results in APA style, each of which can be copied. */
export function Sentences({
  of,
  shownAtFirst = SHOWN_AT_FIRST,
}: {
  of: readonly { sentence: string }[];
  shownAtFirst?: number;
}): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? of : of.slice(0, shownAtFirst);
  return (
    <div className="space-y-1">
      <ul className="space-y-1 text-sm empty:hidden">
        {[...shown.entries()].map(([at, { sentence }]) => (
          <Sentence key={at} text={sentence} />
        ))}
      </ul>
      {shown.length < of.length && (
        <Button size="small" onClick={() => setWhole(true)}>
          {shown.length > 0 ? `Show all ${of.length} sentences` : "Show as sentences"}
        </Button>
      )}
    </div>
  );
}
