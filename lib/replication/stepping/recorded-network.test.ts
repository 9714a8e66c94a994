import { expect, test } from "vitest";
import { textFile } from "@/lib/tables/testing/files";
import { recipeSchema } from "../recipe";
import { simulate } from "../simulate";
import { every } from "../testing/recipes";
import { readRecordedNetwork } from "./recorded-network";

async function read(text) {
  const { times, delaysMs, seconds } = await readRecordedNetwork(textFile(text), "net.csv");
  const rounded = (value) => Number(value.toFixed(6));
  return { times: [...times].map(rounded), delaysMs: [...delaysMs].map(rounded), seconds: rounded(seconds) };
}

const reply = (number, ms, stamp = "") => `${stamp}64 bytes from 192.0.2.1: icmp_seq=${number} ttl=55 time=${ms} ms`;
const ping = (...lines) => ["PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.", ...lines, ""].join("\n");

test.each([
  ["one-way delays", "time,delay_ms\n5,20\n5.5,\n6,40\n"],
  ["round trips", "Time (ms);RTT\n0;40,0\n500;NaN\n1000;80,0\n"],
  ["plurals, whose s is no unit", "Timestamps,RTTs\n0,40\n0.5,\n1,80\n"],
  ["seconds in camel case", "timeS,delayS\n0,0.02\n0.5,\n1,0.04\n"],
  ["a column of losses", "sent_at,latency_s,lost\n0,0.02,0\n0.5,-1,1\n1,0.04,0\n"],
  [
    "ping's totals",
    ping(reply(1, 40), reply(3, 80), `${reply(3, 95)} (DUP!)`, "3 packets transmitted, 2 received, time 1000ms"),
  ],
  ["ping's timestamps", ping(reply(1, 40, "[1700000000.040000] "), reply(3, 80, "[1700000001.080000] "))],
  ["a ping whose count wraps", [reply(65535, 40, "[7.040] "), reply(1, 80, "[8.080] ")].join("\r\n")],
])("a recording is read from %s", async (_, text) => {
  expect(await read(text)).toEqual({ times: [0, 0.5, 1], delaysMs: [20, Number.NaN, 40], seconds: 1.5 });
});

test("Windows' ping is read as PowerShell saves it", async () => {
  const replies = ["time=40ms", "time<1ms"].map((time) => `Reply from 192.0.2.1: bytes=32 ${time} TTL=55`);
  const lines = ["\ufeff", "Pinging 192.0.2.1 with 32 bytes of data:", replies[0], "Request timed out.", replies[1]];
  const { times, delaysMs } = await readRecordedNetwork(Buffer.from(lines.join("\r\n"), "utf16le"), "ping.txt");
  expect([[...times], [...delaysMs]]).toEqual([
    [0, 1, 2],
    [20, Number.NaN, 0.5],
  ]);
});

test("macOS counts pings from 0, and losses at the end count too", async () => {
  const text = ping("Request timeout for icmp_seq 0", reply(1, 40), "3 packets transmitted, 1 packets received");
  expect(await read(text)).toMatchObject({ times: [0, 1, 2], delaysMs: [Number.NaN, 20, Number.NaN] });
});

test("BusyBox counts pings from 0 too", async () => {
  const text = ping(reply(1, 40).replace("icmp_", ""), "3 packets transmitted, 1 packets received, 66% packet loss");
  expect(await read(text)).toMatchObject({ times: [0, 1, 2], delaysMs: [Number.NaN, 20, Number.NaN] });
});

test.each([
  ["time,x\n0,1\n1,2\n", 'line 1: a recorded network needs the columns "time" and'],
  ["time,delay_ms\n0,10\n", "two times or more"],
  ["time,delay_ms\n0,\n1,\n", "no sample has a delay"],
  ["time,delay_ms\n", "two times or more"],
  ["time,delay_ms\n0,10\n2,10\n1,10\n", "line 4: the time goes back"],
  ["time,delay_ms\n0,10\n1,-1\n", "line 3: a delay of -1 ms"],
  ["time,delay_ms\n0,10\n1,slow\n", 'line 3, column "delay_ms": "slow" is not a number'],
  ["time,delay,loss\n0,10,0.2\n1,10,0\n", 'line 2, column "loss": expected 1'],
  ["time,delay\n0,0.04\n1,0.05\n", "delays could be seconds or milliseconds"],
  ["TIMES,DELAYS\n0,4\n20,5\n", "times could be seconds or milliseconds"],
  ["time,delay\n0,40\n20,50\n", "times could be seconds or milliseconds"],
  [ping("2 packets transmitted, 0 received"), "ping had no reply"],
  [ping(reply(1, 40), reply(2, 40), reply(1, 40)), "line 4: the count starts again"],
])("%j is refused", (text, message) => expect(read(text)).rejects.toThrow(message));

const OUTAGE = "time,delay_ms\n0,30\n1,\n2,200\n";
const runWith = (recipe, recorded = {}, network = {}) =>
  simulate(
    recipeSchema.parse({ seconds: 4, ...recipe, network: { ...network, recorded: { file: "net.csv", ...recorded } } }),
    async () => textFile(OUTAGE),
  );
const delaysOf = ({ packets }) =>
  packets.map(({ sentAt, arrivedAt }) => arrivedAt && Math.round(1000 * (arrivedAt - sentAt)));

test("it is replayed by the clock at any send rate, from any moment, round and round, with latency on top", async () => {
  const delays = async (intervalMs, ...rest) =>
    delaysOf((await runWith({ drive: { kind: "circle" }, sender: every(intervalMs) }, ...rest)).cars[0]);
  expect(await delays(1000)).toEqual([null, 200, 30, null]);
  expect(await delays(500)).toEqual([30, null, null, 200, 200, 30, 30, null]);
  expect(await delays(1000, { fromSeconds: 1 }, { latencyMs: 5 })).toEqual([205, 35, null, 205]);
});

test("all the cars of a field meet the same outage", async () => {
  const { cars } = await runWith({ scenario: "field", cars: 4, seconds: 2.5 });
  const packets = cars.flatMap((car) => car.packets);
  const isInOutage = ({ sentAt }) => sentAt >= 1 && sentAt < 2;
  expect(packets.filter(({ arrivedAt }) => arrivedAt === null)).toEqual(packets.filter(isInOutage));
  expect(packets.filter(isInOutage).length).toBeGreaterThan(25);
});

test("a pursuit replays it too", async () => {
  const pursuit = { scenario: "pursuit", seconds: 1 };
  const steady = await simulate(recipeSchema.parse({ ...pursuit, network: { latencyMs: 200 } }));
  expect((await runWith(pursuit, { fromSeconds: 2 })).measures).toEqual(steady.measures);
});
