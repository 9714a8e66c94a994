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

const DURATION = /^(-?\d+)(?: days?,? |\.)\+?(\d{1,2}):(\d{2}):(\d{2}(?:[.,]\d+)?)$/;
const IN_UNITS = /^(?:P0?D?T)?(?:(\d+) ?h ?)?(?:(\d+) ?m(?:in)? ?)?(\d+(?:[.,]\d+)?) ?s$/i;
const TIME_IN_TEXT =
  /(?:^|[\s,_T]|\d{4}[:-])(\d{1,2}):(\d{2}):(\d{2})(?:[.,](\d+)|:(\d{3}))?(?![\d:])\s*([ap])?(\.?m\b)?/i;
/** As in the names of files and in Unreal's logs, where a time has no colons: 20240601T140750, 2024.06.01-14.07.50:250. */
const STAMP = /^\d{4}([-.]?)\d\d\1\d\d[-T_ ](\d\d)([-._]?)(\d\d)\3(\d\d)(?:[-.,:_](\d+))?Z?$/;
const LONGEST_CELL = 80;

/**
 * Reads a duration such as `0 days 00:00:01.5`, or a date in any words and order, as seconds. Of such a date only the
 * time of day counts: a drive lasts under a day, so the order of day and month and their language need not be known.
 */
export function wordedSeconds(cell: string): number | null {
  if (cell.length > LONGEST_CELL) return null;
  const total = (hours = "0", minutes = "0", seconds = "0") =>
    Number(hours) * 3600 + Number(minutes) * 60 + decimal(seconds);
  const duration = DURATION.exec(cell);
  if (duration) return Number(duration[1]) * 86400 + total(...duration.slice(2));
  const inUnits = IN_UNITS.exec(cell);
  if (inUnits) return total(...inUnits.slice(1));
  const stamp = STAMP.exec(cell);
  if (stamp) return total(stamp[2], stamp[4], `${stamp[5]}.${stamp[6] ?? 0}`);
  const [, hours, minutes, seconds, fraction, millis, half, isHalf] = TIME_IN_TEXT.exec(cell) ?? [];
  if (!hours || Number(hours) > 24 || Number(minutes) > 59 || Number(seconds) > 60) return null;
  const ofDay = half && isHalf ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  return total(String(ofDay), minutes, `${seconds}.${fraction ?? millis ?? 0}`);
}
