import { InputError } from "@/lib/input-error";

export interface Probe {
  time: number;
  /** One way. Null if it was lost. */
  delayMs: number | null;
  line: number;
}

const PING_REPLY = /^(?:\[(\d+\.\d+)\] )?\d+ bytes from .{1,300}[_ ]seq=(\d{1,5}) .{0,40}time=(\d+(?:\.\d+)?) ?ms\s*$/;
const PING_TOTALS = /^(\d+) packets transmitted(?:.{1,100} time (\d+) ?ms)?/m;
const PING_SEQUENCES = 2 ** 16;
const MOST_PINGS = 1_000_000;

/** What `ping` prints on Linux, BusyBox and macOS. A number that has no reply is a loss. */
function probesInUnixPing(text: string, name: string): Probe[] {
  const replies = new Map<number, { sentAt: number; delayMs: number; line: number }>();
  let [first, last] = [/icmp_seq[= ]0\b|: seq=/.test(text.slice(0, 500)) ? 0 : 1, 0];
  text.split("\n").forEach((row, index) => {
    const [, heardAt, written, roundTrip] = PING_REPLY.exec(row) ?? [];
    if (!roundTrip) return;
    const wraps = replies.size > 0 ? Math.round((last - Number(written)) / PING_SEQUENCES) : 0;
    const number = Number(written) + PING_SEQUENCES * wraps;
    if (replies.has(number) || number < last - PING_SEQUENCES / 64) {
      throw new InputError(`${name}, line ${index + 1}: the count starts again: keep one run of ping in the file`);
    }
    last = Math.max(last, number);
    replies.set(number, {
      sentAt: Number(heardAt) - Number(roundTrip) / 1000,
      delayMs: Number(roundTrip) / 2,
      line: index + 1,
    });
  });
  const [earliest, latest] = [[...replies][0], [...replies].at(-1)];
  if (!earliest || !latest) throw new InputError(`${name}: ping had no reply`);
  const [, sent, totalMs] = PING_TOTALS.exec(text) ?? [];
  // A file that was cut from a longer run begins where its replies do.
  if (!text.startsWith("PING")) first = earliest[0];
  else if (sent) last = Math.max(last, first + Number(sent) - 1);
  if (last - first > MOST_PINGS) throw new InputError(`${name} has over ${MOST_PINGS / 1e6} million pings`);
  const stamped = (latest[1].sentAt - earliest[1].sentAt) / (latest[0] - earliest[0]);
  const interval = stamped || Number(totalMs) / 1000 / (Number(sent) - 1) || 1;
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const { delayMs = null, line = 1 } = replies.get(first + index) ?? {};
    return { time: index * interval, delayMs, line };
  });
}

const WINDOWS_REPLY = /^Reply from .{1,100} time[=<](\d+)ms/;
const WINDOWS_LOSS = /^(Request timed out|Reply from .{1,100}(unreachable|expired)|General failure)/;

/** What `ping` prints on Windows, in English. It numbers and times nothing, and sends once a second. */
function probesInWindowsPing(text: string): Probe[] {
  const probes: Probe[] = [];
  text.split("\n").forEach((row, index) => {
    const roundTrip = WINDOWS_REPLY.exec(row)?.[1];
    if (!roundTrip && !WINDOWS_LOSS.test(row)) return;
    probes.push({ time: probes.length, delayMs: roundTrip ? Number(roundTrip) / 2 : null, line: index + 1 });
  });
  return probes;
}

/** Null for a file that is not the output of `ping`. */
export function probesInPing(bytes: Uint8Array, name: string): Probe[] | null {
  // PowerShell saves a command's output as UTF-16.
  const decode = (part: Uint8Array) => new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(part);
  const start = decode(bytes.subarray(0, 2000));
  if (/^PING |icmp_seq=|: seq=/.test(start)) return probesInUnixPing(decode(bytes), name);
  return /^(Pinging|Reply from) /m.test(start) ? probesInWindowsPing(decode(bytes)) : null;
}
