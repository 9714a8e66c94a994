import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import rehypeSlug from "rehype-slug";
import remarkGfm from "remark-gfm";
import { DocumentTitle } from "@/components/ui/document-title";
import { BASE_PATH } from "@/lib/browser/api";
import { addressOfLink, MANUAL_INDEX, MANUAL_PATH } from "@/lib/manual/addresses";
import "./manual.css";

/** Such as "0.94 m", which must not break before its unit. */
const FIGURE = /^[−±]?\d[\d.,]* \S+$/;
const FEWEST_SECTIONS_LISTED = 4;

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
  td: ({ children }) => (
    <td className={typeof children === "string" && FIGURE.test(children) ? "whitespace-nowrap" : undefined}>
      {children}
    </td>
  ),
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="scrolls-sideways" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

const SECTION_LINKS: Components = {
  h2: ({ id, children }) => (
    <a href={`#${id}`} className="link">
      {children}
    </a>
  ),
  h3: () => null,
};

/** The lower headings are parsed too, since a heading's id depends on whether an earlier one has the same words. */
function Sections({ text }: { text: string }): ReactNode {
  const headings = text.match(/^###? .*/gm) ?? [];
  if (headings.filter((heading) => heading.startsWith("## ")).length < FEWEST_SECTIONS_LISTED) return null;
  return (
    <nav aria-label="On this page">
      <span className="text-muted">On this page:</span>
      <ReactMarkdown rehypePlugins={[rehypeSlug]} components={SECTION_LINKS}>
        {headings.join("\n")}
      </ReactMarkdown>
    </nav>
  );
}

/** Headings get the ids that GitHub gives them, so the same links work here and in a repository's viewer. */
export function ManualPage({ file, text }: { file: string; text: string }): ReactNode {
  const h1: Components["h1"] = ({ id, children }) => (
    <>
      <h1 id={id}>{children}</h1>
      <Sections text={text} />
    </>
  );
  return (
    <article className="manual">
      {file !== MANUAL_INDEX && (
        <a href={BASE_PATH + MANUAL_PATH} className="link block w-fit text-sm">
          ← All of the manual
        </a>
      )}
      <DocumentTitle title={/^# (.+)/m.exec(text)?.[1] ?? "Manual"} />
      <ReactMarkdown
        skipHtml
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[rehypeSlug]}
        components={{ ...COMPONENTS, h1 }}
        urlTransform={(link) => addressOfLink(link, file, BASE_PATH)}
      >
        {text}
      </ReactMarkdown>
    </article>
  );
}
