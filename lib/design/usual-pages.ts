import { consentFor, DEFAULT_PAGES, instructionsFor } from "@/lib/methods/instructions";
import type { Protocol } from "@/lib/protocol/schema";

export type PageName = keyof Protocol["pages"];

const PAGE_NAMES = Object.keys(DEFAULT_PAGES) as PageName[];

/** The pages that fit a design. Each follows the design until the researcher rewrites it. */
export function usualPages(protocol: Protocol): Protocol["pages"] {
  return { ...DEFAULT_PAGES, consent: consentFor(protocol), instructions: instructionsFor(protocol) };
}

/** Changes each page, given its text, the usual one and its name. The same protocol comes back if none changes. */
export function mapPages(
  protocol: Protocol,
  change: (text: string, usual: string, name: PageName) => string,
): Protocol {
  const usual = usualPages(protocol);
  const pages = { ...protocol.pages };
  for (const name of PAGE_NAMES) pages[name] = change(pages[name], usual[name], name);
  return PAGE_NAMES.every((name) => pages[name] === protocol.pages[name]) ? protocol : { ...protocol, pages };
}
