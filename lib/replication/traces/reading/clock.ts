const TIME_OF_DAY = /^(?:(\d+):)?(\d{1,2}):(\d{2}(?:[.,]\d+)?)$/;
const ISO_DATE = /^(\d{4}[-/]\d{2}[-/]\d{2})[T ](\d{2}:\d{2}:\d{2})([.,]\d+)? ?(?:Z|UTC|([-+]\d{2})(?::?(\d{2}))?)?$/i;

const decimal = (text: string): number => Number(text.replace(",", "."));

/** Reads 1:02.5, 13:01:02.5 or 2024-05-31T13:01:02.5Z as seconds. A date with no zone is taken as UTC. */
export function clockSeconds(cell: string): number | null {
  const [, hours = "0", minutes, seconds] = TIME_OF_DAY.exec(cell) ?? [];
  if (seconds) return Number(hours) * 3600 + Number(minutes) * 60 + decimal(seconds);
  const [, date, time, fraction = "0", zoneHours = "+00", zoneMinutes = "00"] = ISO_DATE.exec(cell) ?? [];
  const wholeMs = date ? Date.parse(`${date.replaceAll("/", "-")}T${time}${zoneHours}:${zoneMinutes}`) : Number.NaN;
  return Number.isNaN(wholeMs) ? null : wholeMs / 1000 + decimal(fraction);
}
