/** Text as XML or HTML may hold it. XML has no way to write most control characters. */
export function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\p{Cc}\ufffe\uffff]/gu, (character) => (character === "\n" ? character : "\ufffd"))
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
