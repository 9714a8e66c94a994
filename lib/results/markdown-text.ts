/** Text that Markdown shows as it is, on one line. */
export function markdownText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]|~]|<(?=\S)|&(?=#?\w+;)|^[#>+=-]/g, "\\$&")
    .replace(/^(\d+)([.)])(?= )/, "$1\\$2");
}
