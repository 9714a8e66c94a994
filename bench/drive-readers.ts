import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DESCRIBE_DRIVE } from "@/lib/replication/traces/library/describe";
import { verdict } from "./support/verdict";

// Whether reading a drive takes time and memory in proportion to its file. Each reading has a process of its own.

const [ROWS, GROWTH, HZ] = [40_000, 4, 25];
/** The collector makes neither figure exact. */
const MOST_GROWTH = 1.25 * GROWTH;

function poseAt(row: number) {
  const time = row / HZ;
  const [x, y] = [200 * Math.cos(time / 8), 200 * Math.sin(time / 8)];
  const date = new Date(Date.UTC(2024, 0, 1, 10) + row * (1000 / HZ)).toISOString();
  const clock = date.slice(11, 23).replaceAll(":", "");
  return { time, x: x.toFixed(3), y: y.toFixed(3), north: 47.5 + y / 111_180, east: 8.5 + x / 75_340, date, clock };
}

type Pose = ReturnType<typeof poseAt>;
const packed = (degrees: number) => (100 * Math.floor(degrees) + 60 * (degrees % 1)).toFixed(6);
const minutes = (degrees: number) => (60 * degrees).toFixed(6);

const FORMATS: Record<string, { above: string; row(pose: Pose): string; below?: string; settings?: object }> = {
  "CSV of cars and laps": {
    above: "car,time,x,y,speed",
    row: ({ time, x, y }) => `a,${time},${x},${y},25\nb,${time},${y},${x},25`,
    settings: { car: "a" },
  },
  GPX: {
    above: "<gpx><trk><trkseg>",
    row: ({ north, east, date }) => `<trkpt lat="${north}" lon="${east}"><time>${date}</time></trkpt>`,
    below: "</trkseg></trk></gpx>",
  },
  NMEA: {
    above: "",
    row: ({ clock, north, east }) => `$GPRMC,${clock},A,${packed(north)},N,00${packed(east)},E,48.6,90,010124,,,A`,
  },
  VBO: {
    above: "[column names]\nsats time lat long velocity\n[data]",
    row: ({ clock, north, east }) => `009 ${clock} ${minutes(north)} ${minutes(-east)} 90.0`,
  },
  TUM: { above: "", row: ({ time, x, y }) => `${time} ${x} ${y} 0 0 0 0 1` },
  spaces: { above: "time x y", row: ({ time, x, y }) => `${time} ${x} ${y}` },
};

interface Use {
  seconds: number;
  megabytes: number;
}

async function readOne(format: string, path: string): Promise<Use> {
  const [memory, time] = [process.memoryUsage.rss(), process.cpuUsage()];
  const { summary } = await DESCRIBE_DRIVE.trace(readFileSync(path), format, FORMATS[format]?.settings ?? {});
  if (Math.abs(summary.topSpeed - 25) > 0.5) throw new Error(`${format} was misread`);
  const { user, system } = process.cpuUsage(time);
  return { seconds: (user + system) / 1e6, megabytes: (1024 * process.resourceUsage().maxRSS - memory) / 2 ** 20 };
}

function compareSizes(): void {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-"));
  const path = join(folder, "drive");
  for (const [format, { above, row, below = "" }] of Object.entries(FORMATS)) {
    const useOf = (length: number): Use => {
      writeFileSync(path, [above, ...Array.from({ length }, (_, index) => row(poseAt(index))), below].join("\n"));
      return JSON.parse(
        execFileSync(process.execPath, [...process.argv.slice(1, 2), format, path], { encoding: "utf8" }),
      );
    };
    const [small, large] = [useOf(ROWS), useOf(GROWTH * ROWS)];
    const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
    verdict(
      `${format}: ${GROWTH} times the rows take ${time.toFixed(1)} times the processor time (${large.seconds.toFixed(1)} s) and ${memory.toFixed(1)} times the memory (${large.megabytes.toFixed(0)} MB)`,
      `${MOST_GROWTH} times`,
      Math.max(time, memory) <= MOST_GROWTH,
    );
  }
  rmSync(folder, { recursive: true });
}

const [format, path] = process.argv.slice(2);
if (format && path) console.log(JSON.stringify(await readOne(format, path)));
else compareSizes();
