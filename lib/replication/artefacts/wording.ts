import { significant } from "@/lib/maths/numbers";

/** Below this, a size is rounding in a log's decimals. */
const LEAST_SIZE = 5e-5;

export const sizeText = (value: number): string => String(value < LEAST_SIZE ? 0 : significant(value, 3));

export function amountText(value: number, unit: string): string {
  return sizeText(value) + (/^[%°]/.test(unit) ? unit : ` ${unit}`);
}
