import { readFileSync, writeFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

/** What Linux says of a process, or nothing once it has ended. */
function readOf(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readOf(pid, "status"))?.[1] ?? 0) / 1024;
}

export function forgetPeak(pid: number): void {
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
}

function secondsAt(pid: number, field: number): number {
  const [user = 0, system = 0] =
    readOf(pid, "stat")
      .split(") ")
      .at(-1)
      ?.split(" ")
      .slice(field, field + 2) ?? [];
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

export function processorSeconds(pid: number): number {
  return secondsAt(pid, 11);
}

/** Of those of its children that have ended. */
export function childrenSeconds(pid: number): number {
  return secondsAt(pid, 13);
}
