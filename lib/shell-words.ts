const PLAIN = /^[\w@%+=:,./-]+$/;
/** What a shell still acts on between double quotation marks. */
const ACTIVE = /["$`\\!]/;

/** Double quotation marks where they are enough, since Windows's command prompt knows no others. */
function shellWord(word: string): string {
  if (PLAIN.test(word)) return word;
  return ACTIVE.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** A command to paste into a shell, in which each word stays one word of plain text. */
export function commandLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
