export const code = (text: string): string => `\`${text}\``;

export const fenced = (language: string, text: string): string => `\`\`\`${language}\n${text}\n\`\`\``;

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

/** Of a phrase such as a flag's help, which has no capital and no full stop. */
export function sentence(phrase: string): string {
  return phrase.replace(/^./, (letter) => letter.toUpperCase()).replace(/\.?$/, ".");
}
