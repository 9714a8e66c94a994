import { InputError } from "@/lib/input-error";
import type { Stretch } from "../settings";

/** A length that was rounded to hundredths still fits. */
const ROUNDING_SECONDS = 0.0051;

/** Rounded down to tenths, so that a clip of this length is a whole number of steps at the usual rates. */
export function longestClip(stretchSeconds: number): number {
  return Math.floor((stretchSeconds + ROUNDING_SECONDS) * 10) / 10;
}

const shown = (seconds: number): string => `${Number(seconds.toFixed(2))} s`;

/** Where the stretch ends, in a drive that lasts `seconds`. */
export function stretchEnd({ fromSeconds, toSeconds }: Stretch, seconds: number, name: string): number {
  const refuse = (cause: string) => new InputError(`${name}: the stretch ${cause}`);
  const end = `but the drive lasts ${shown(seconds)}`;
  if (fromSeconds >= seconds) throw refuse(`starts at ${shown(fromSeconds)}, ${end}`);
  if (toSeconds === undefined) return seconds;
  if (toSeconds > seconds + ROUNDING_SECONDS) throw refuse(`ends at ${shown(toSeconds)}, ${end}`);
  if (toSeconds <= fromSeconds) throw refuse(`ends at ${shown(toSeconds)}, no later than it starts`);
  return Math.min(toSeconds, seconds);
}

/** Where a clip lies in a drive, and where its stretch ends. */
export interface ClipSpan {
  from: number;
  to: number;
  stretchEnd: number;
}

export function checkClipFits(stretch: Stretch, clipSeconds: number, driveSeconds: number, name: string): ClipSpan {
  const [from, end] = [stretch.fromSeconds, stretchEnd(stretch, driveSeconds, name)];
  if (from + clipSeconds <= end + ROUNDING_SECONDS) return { from, to: from + clipSeconds, stretchEnd: end };
  const cause = `the stretch lasts ${shown(end - from)}, less than the clip's ${shown(clipSeconds)}`;
  throw new InputError(`${name}: ${cause}: set the clip's length ("seconds") to ${longestClip(end - from)} or less`);
}
