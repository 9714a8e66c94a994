import { isMissing } from "@/lib/tables/numbers";
import type { RatingScale } from "../scale";
import { isScaleWord } from "./scale-words";

const NO_ANSWER =
  /^(?:none|nil|undefined|missing|skipped|time ?out|[-–—.?]{1,3}|\[]|<na>|#null!|n\.a\.?|no (?:answer|response|opinion)|not (?:applicable|answered|rated)|(?:i )?do(?:n['’]?t| not) know|prefer not to (?:say|answer))$/i;
const NUMERAL = /^[-+−]?(?:\d[\d.,'’\s]{0,30}|[.,]\d{1,30})(?:e[-+]?\d+)?$/i;
const NUMBER_FIRST = /^\(?([-+−]?\d{1,3}(?:[.,]\d)?)(?:\s{0,3}[-–—:=.)]\s{0,3}|\s{1,3})\(?(\p{L}\D*)$/u;
const NUMBER_LAST = /^(\p{L}\D{0,200}?)(?:\(([-+−]?\d{1,3})\)|= ?([-+−]?\d{1,3}))$/u;

export const YES = /^(?:true|yes|y|1|1\.0)$/i;
export const NO = /^(?:false|no|n|0|0\.0)$/i;

export function isNoAnswer(cell: string): boolean {
  return isMissing(cell) || NO_ANSWER.test(cell);
}

/** Whether a cell looks like a number, whatever its marks turn out to mean. */
export function isNumeral(cell: string): boolean {
  return NUMERAL.test(cell);
}

/** Near enough for judging a column. NaN for anything else. */
export function roughNumber(cell: string): number {
  const text = labelledNumber(cell)?.number ?? cell;
  return isNumeral(text) ? Number(text.replace("−", "-").replace(",", ".")) : Number.NaN;
}

/** The two parts of an answer such as "4 - Good" or "Good (4)". */
export function labelledNumber(cell: string): { number: string; label: string } | null {
  const [, number, label] = NUMBER_FIRST.exec(cell) ?? [];
  if (number && label) return { number, label: label.replace(/\)$/, "") };
  const [, words, bracketed, equated] = NUMBER_LAST.exec(cell) ?? [];
  return words ? { number: bracketed ?? equated ?? "", label: words.trim() } : null;
}

export function couldBeRating(cell: string, scale: RatingScale | undefined): boolean {
  return cell !== "" && (isNumeral(cell) || labelledNumber(cell) !== null || isScaleWord(cell, scale));
}
