import type { TextMark } from "./drawing";

export type Type = Pick<TextMark, "size" | "colour" | "bold">;

/** The width of one line. It is passed in, since only the fonts know. */
export type TextWidth = (text: string, type: Pick<Type, "size" | "bold">) => number;

/** In ems: from one line to the next, and from the top of a line to its baseline. */
export const LEADING = 1.15;
const BASELINE = 0.92;

/** More than any figure could show of one label. */
const LONGEST_TEXT = 400;

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** As a reader counts them, so that no letter is parted from its accent. */
export const lettersOf = (text: string): string[] => Array.from(graphemes.segment(text), ({ segment }) => segment);

/** On one line, and without what XML cannot hold. */
export function plainText(text: string): string {
  const cut = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
  return cut.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF ]+/gu, " ").trim();
}

type Fits = (line: string) => boolean;

function brokenLines(text: string, fits: Fits): string[] {
  if (fits(text)) return text ? [text] : [];
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(/(?<= |\p{L}[-/])/u)) {
    // Scripts that have no spaces come as one long word.
    for (const piece of fits(word.trimEnd()) ? [word] : lettersOf(word)) {
      if (line && !fits((line + piece).trimEnd())) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += piece;
    }
  }
  return [...lines, line.trimEnd()];
}

/** What does not fit on `mostLines` is cut from before the end, since names that differ mostly do so there. */
export function wrapText(text: string, fits: Fits, mostLines = Number.POSITIVE_INFINITY): string[] {
  const plain = plainText(text);
  const lines = brokenLines(plain, fits);
  if (lines.length <= mostLines) return lines;
  const letters = lettersOf(plain);
  const start = mostLines > 1 ? [] : lettersOf(lines[0] ?? "");
  const lead = `${start.slice(0, start.length >> 1).join("")}…`;
  let end = "";
  while (letters.length > 0 && fits(lead + letters.at(-1) + end)) end = letters.pop() + end;
  return [...lines.slice(0, Math.max(0, mostLines - 1)), lead + end.trimStart()];
}

/** As `wrapText`, but with as many more lines as it takes for names that differ to stay different. */
export function wrapNames(names: readonly string[], fits: Fits, mostLines: number): string[][] {
  const distinct = new Set(names.map((name) => wrapText(name, fits).join())).size;
  for (let lines = Math.max(1, mostLines); ; lines++) {
    const wrapped = names.map((name) => wrapText(name, fits, lines));
    if (new Set(wrapped.map(String)).size >= distinct) return wrapped;
  }
}

export const depthOf = (lines: readonly string[], { size }: Type): number => lines.length * size * LEADING;

/** `at` is the top of the first line. Turned, that top faces left. */
export function textLines(
  lines: readonly string[],
  at: { x: number; y: number },
  look: Type & Pick<TextMark, "anchor" | "turned">,
): TextMark[] {
  return lines.map((text, line) => {
    const down = look.size * (BASELINE + line * LEADING);
    return { text, ...look, x: at.x + (look.turned ? down : 0), y: at.y + (look.turned ? 0 : down) };
  });
}
