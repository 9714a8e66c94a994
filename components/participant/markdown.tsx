import type { ReactNode } from "react";
import ReactMarkdown, { type Components, defaultUrlTransform, type UrlTransform } from "react-markdown";
import { directionOfText } from "@/lib/protocol/words";

const COMPONENTS: Components = {
  h1: "h2",
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      {children}
    </a>
  ),
  img: ({ src, alt }) => (src ? <img src={src} alt={alt} /> : alt),
};

/** A picture shows only if it is embedded: fetching one would tell a third party who is taking part. */
const keepSafe: UrlTransform = (url, attribute) => {
  if (attribute !== "src") return defaultUrlTransform(url);
  return url.startsWith("data:image/") ? url : null;
};

/** Raw HTML shows as text. */
export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div
      dir={directionOfText(text)}
      className="space-y-3 leading-relaxed [&_:is(h2,h3,h4)]:font-semibold [&_:is(ul,ol)]:space-y-1.5 [&_:is(ul,ol)]:ps-6 [&_blockquote]:border-line [&_blockquote]:border-s-4 [&_blockquote]:ps-4 [&_h2]:text-lg [&_ol]:list-decimal [&_pre]:whitespace-pre-wrap [&_strong]:font-semibold [&_ul]:list-disc"
    >
      <ReactMarkdown components={COMPONENTS} urlTransform={keepSafe}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
