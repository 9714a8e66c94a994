import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import rehypeSlug from "rehype-slug";
import remarkGfm from "remark-gfm";
import { DocumentTitle } from "@/components/ui/document-title";
import { BASE_PATH } from "@/lib/browser/api";
import { addressOfLink } from "@/lib/manual/addresses";
import "./manual.css";

const COMPONENTS: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} className="link">
        {children}
      </a>
    ) : (
      children
    ),
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="overflow-x-auto" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

/** Headings get the ids that GitHub gives them, so the same links work here and in a repository's viewer. */
export function ManualPage({ file, text }: { file: string; text: string }): ReactNode {
  return (
    <article className="manual">
      <DocumentTitle title={/^# (.+)/m.exec(text)?.[1] ?? "Manual"} />
      <ReactMarkdown
        skipHtml
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[rehypeSlug]}
        components={COMPONENTS}
        urlTransform={(link) => addressOfLink(link, file, BASE_PATH)}
      >
        {text}
      </ReactMarkdown>
    </article>
  );
}
