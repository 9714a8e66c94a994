import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import type { DriveSummary } from "@/lib/replication/traces/library/describe";

export const formatSeconds = (seconds: number): string => `${seconds.toFixed(1)} s`;
export const formatLength = (metres: number): string => `${Math.round(metres).toLocaleString("en-GB")} m`;

export function DriveFactList({
  summary: { seconds, length, topSpeed, smoothing, log },
}: {
  summary: DriveSummary;
}): ReactNode {
  const facts = {
    Duration: formatSeconds(seconds),
    Length: formatLength(length),
    "Top speed": `${topSpeed.toFixed(1)} m/s`,
    ...(smoothing && {
      "Moved by smoothing": `${smoothing.meanMove.toFixed(2)} m on average, ${smoothing.maxMove.toFixed(2)} m at most (at ${formatSeconds(smoothing.maxMoveAt)})`,
    }),
    ...(log && {
      "Frame rate": `${log.framesPerSecond.toFixed(0)} Hz`,
      ...(log.cars && { Cars: log.cars.length }),
      Jumps: log.jumps,
      Packets: log.packets ?? "Not logged",
    }),
  };
  return <Facts facts={facts} />;
}
