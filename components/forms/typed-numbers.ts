import type { z } from "zod";
import { InputError } from "@/lib/input-error";
import { capitalised, plainWords } from "@/lib/plain-words";

const NUMBER = /^[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?$/i;
const COULD_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;
// Lists that hold such as "1 000", "1,000,000" or "1,500.5".
const GROUPED_DIGITS = [/\d\s0\d\d\b/, /^(?=.*,.*,)\S*\d,0\d\d\b\S*$/, /^[1-9]\d{0,2}(?:,\d{3})+\.\d+$/];

/** The unit of a share from 0 to 1, which can also be typed as a percentage. */
const FRACTION = "fraction";

const withoutNoise = (value: number): number => Number(value.toPrecision(12));

/** Reads a number with a decimal point or comma. */
export function readNumber(typed: string, unit?: string): number {
  const text = typed.trim().replace("−", "-");
  if (unit === FRACTION && /\d\s*%$/.test(text)) return withoutNoise(readNumber(text.slice(0, -1)) / 100);
  if (!NUMBER.test(text)) throw new InputError(text ? `“${text}” is not a number` : "Enter a number");
  if (COULD_BE_THOUSANDS.test(text))
    throw new InputError(`Write ${text.replace(",", "")} or ${text.replace(",", ".")}`);
  const value = Number(text.replace(",", "."));
  if (!Number.isFinite(value)) throw new InputError(`“${text}” is too large`);
  return value;
}

/** Reads numbers between spaces, semicolons or commas. Where commas do not separate, they are decimal. */
export function readNumbers(typed: string, unit?: string): (number | null)[] {
  const text = typed.trim().replace(/^\[|\]$/g, "");
  if (GROUPED_DIGITS.some((pattern) => pattern.test(text)))
    throw new InputError("Write thousands with nothing between the digits, as in 1000");
  const words = text.split(/,?[\s;]+|,$/).filter(Boolean);
  const unspaced = words.length === 1 && /,.*,|\.|%,/.test(text);
  const commasSeparate = words.length === 1 || /,(\s|$)/.test(text);
  return (unspaced ? text.split(",").filter(Boolean) : words).map((word) => {
    if (commasSeparate && word.includes(",")) {
      const one = [COULD_BE_THOUSANDS.test(word) && word.replace(",", ""), word.replace(",", ".")].filter(Boolean);
      throw new InputError(`Write ${one.join(" or ")} for one number, or ${word.replace(",", ", ")} for two`);
    }
    return word === "null" ? null : readNumber(word, unit);
  });
}

/** A share as a percentage, so that nobody takes a loss of 1 for 1%. Empty for any other unit. */
export function asPercentage(value: number | null, unit?: string): string {
  return unit === FRACTION && value ? `${withoutNoise(100 * value)}%` : "";
}

/** For faulty text in which a share was probably meant as a percentage. Empty for any other. */
export function percentageAdvice(text: string, unit?: string): string {
  const meant = text
    .split(/,?[\s;]+/)
    .map(Number)
    .find((value) => value > 1 && value <= 100);
  return unit === FRACTION && meant ? ` For ${meant}%, write ${withoutNoise(meant / 100)} or ${meant}%.` : "";
}

/** A schema's complaint, in words for beside a field. */
export function faultText(issue: z.core.$ZodIssue): string {
  const words = plainWords(issue)
    .replace(/^must be given$/, "enter a value")
    .replace(/^must be (?=a )/, "enter ")
    .replace(/^must be (?=at )/, "")
    .replace(/^must list/, "give");
  return capitalised(words);
}

/** The value, or an InputError in those words. */
export function checked<Value>(schema: z.ZodType, value: Value): Value {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw new InputError(faultText(issue));
  return value;
}
