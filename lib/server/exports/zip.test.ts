import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { deflated } from "../compute/deflated";
import { zipStream } from "./zip";

const LISTED = Buffer.from("PK\x01\x02");

const entry = (path, pieces) => [
  path,
  async function* () {
    yield* pieces;
  },
];

test("files that were compressed in pieces unpack whole, and have the checksum of the whole", async () => {
  const pieces = fc.array(
    fc.tuple(fc.string({ unit: "grapheme" }), fc.nat(500)).map(([text, times]) => text.repeat(times)),
  );
  const property = fc.asyncProperty(pieces, pieces, async (first, last) => {
    const zip = await buffer(zipStream([entry("data/é.csv", first.map(deflated)), entry("last", last.map(deflated))]));
    const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]);
    expect(Object.fromEntries(files)).toEqual({ "data/é.csv": first.join(""), last: last.join("") });
    expect(zip.readUInt32LE(zip.lastIndexOf(LISTED) + 16)).toBe(crc32(last.join("")));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("the size of a file of over 4 GB is listed whole", async () => {
  const megabyte = deflated("a".repeat(2 ** 20));
  const zip = await buffer(zipStream([entry("large", Array(4200).fill(megabyte))]));
  const listed = zip.subarray(zip.lastIndexOf(LISTED));
  expect(listed.readUInt32LE(24)).toBe(0xffffffff);
  expect(listed.readBigUInt64LE(46 + "large".length + 4)).toBe(4200n * 2n ** 20n);
});

test("a failure breaks the archive off before its listing", async () => {
  const failing = async function* () {
    yield deflated("half");
    throw new Error("gone");
  };
  await expect(buffer(zipStream([["file", failing]]))).rejects.toThrow("gone");
});
