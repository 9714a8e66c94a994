const DIGIT = /\p{Nd}/u;

/** Unicode lays out each script's digits from zero to nine, and some scripts' rows of ten adjoin. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}

/** Writes any script's digits, minus and decimal separator as ASCII, and drops marks of writing direction. */
export function withAsciiDigits(text: string): string {
  return text
    .replace(/[\uff0b-\uff0e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\p{Nd}/gu, (digit) => String(digitValue(digit)))
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[−–]/g, "-")
    .replaceAll("٫", ".");
}

/** Null for anything but a plain number. `1,000` is one, or a thousand, depending on who typed it. */
export function typedNumber(text: string): number | null {
  const plain = withAsciiDigits(text).trim();
  if (!/^[-+]?\d{1,15}([.,]\d+)?$/.test(plain) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) return null;
  return Number(plain.replace(",", "."));
}
